/* SPDX-License-Identifier: GPL-2.0 */
/* The names that are special in one unit's source, as its DWARF tells. */
#ifndef KSAN_NAMES_H
#define KSAN_NAMES_H

#include "types.h"

struct definition {
	uint64_t file;		/* its number in the line table */
	uint64_t line;
};

/* The arrays hold DWARF's own strings. */
struct names {
	GPtrArray *volatile_members;	/* which are volatile, or point to what is */
	GPtrArray *volatile_sources;	/* types, pointers and functions that lead to volatile data */
	GPtrArray *codeless;	/* functions that an identical one may stand in for */
	GHashTable *functions;	/* the names of all that are defined, to their struct definition */

	Dwarf_Die unit;
	GHashTable *holders;	/* names of variables and members to their entries; or NULL */
};

struct names *names_read(Dwarf_Die *unit, struct types *types);
void names_free(struct names *names);

/* Whether "@holder.@member" or "@holder->@member" certainly leads to nothing volatile. */
bool names_member_is_plain(struct names *names, const char *holder, const char *member);

#endif
