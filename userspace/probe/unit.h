/* SPDX-License-Identifier: GPL-2.0 */
/* The state of the compilation unit that is being read, and helpers to flag its code. */
#ifndef KSAN_UNIT_H
#define KSAN_UNIT_H

#include "files.h"
#include "map.h"
#include "scan.h"
#include "types.h"

/* A compilation unit while it is being read. */
struct unit {
	Dwarf_Die die;
	GPtrArray *files;	/* struct file, by their numbers in the line table */
	struct map *map;
	struct patterns *patterns;
	struct scanner *scanner;
	struct types *types;
	GHashTable *volatiles;	/* names of variables to the ranges of their volatile bytes */
};

/* The file with that number, or NULL. */
struct file *unit_file(const struct unit *unit, uint64_t number);

/* The LINE_* flags of a line of @file, which may be NULL. */
unsigned int unit_line(const struct unit *unit, struct file *file, uint64_t line);

/* Whether a pattern matches @file, which has code in the text. */
bool unit_selects(const struct unit *unit, struct file *file);

/* Flags all the code of @die. */
void unit_set_code(const struct unit *unit, Dwarf_Die *die, unsigned int flags);

/* These convert LINE_* flags to BYTE_* flags, for the line's code and for its function. */
unsigned int line_code_flags(unsigned int line);
unsigned int line_function_flags(unsigned int line);

#endif
