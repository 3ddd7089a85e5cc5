/* SPDX-License-Identifier: GPL-2.0 */
/* The attributes that a DWARF entry has itself, and not through its origin. */
#ifndef KSAN_DIE_H
#define KSAN_DIE_H

#include <stdint.h>

#include <dwarf.h>
#include <elfutils/libdw.h>

/* UINT64_MAX if it has no such attribute. */
static inline uint64_t own_number(Dwarf_Die *die, unsigned int name)
{
	Dwarf_Attribute attribute;
	Dwarf_Word value;

	return dwarf_formudata(dwarf_attr(die, name, &attribute), &value) ? UINT64_MAX : value;
}

static inline const char *own_name(Dwarf_Die *die)
{
	Dwarf_Attribute attribute;

	return dwarf_formstring(dwarf_attr(die, DW_AT_name, &attribute));
}

#endif
