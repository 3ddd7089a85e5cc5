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

/* Whether @die's type points to volatile data, at any remove, or with @itself is volatile. */
bool type_leads_to_volatile(Dwarf_Die *die, bool itself);

/* Adds to @names those of @structure's members whose types are volatile or lead there. */
void types_volatile_names(struct types *types, Dwarf_Die *structure, GPtrArray *names);

/* Whether @holder is a structure with such a member called @name, or points to one. */
bool type_has_volatile_member(Dwarf_Die *holder, const char *name);

#endif
