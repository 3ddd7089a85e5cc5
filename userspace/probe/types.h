/* SPDX-License-Identifier: GPL-2.0 */
/* Finds out which variables and members are volatile. */
#ifndef KSAN_TYPES_H
#define KSAN_TYPES_H

#include <stdbool.h>

#include <elfutils/libdw.h>
#include <glib.h>

/* Finds the volatile parts of DWARF's types, and remembers them for each structure. */
struct types;

struct types *types_new(void);
void types_free(struct types *types);

/*
 * Whether @variable is volatile as a whole, or with @pointee what it points to.
 * If only some members are, their offsets are added to the ranges in @members.
 */
bool types_volatile(struct types *types, Dwarf_Die *variable, bool pointee, GArray *members);

#endif
