/* SPDX-License-Identifier: GPL-2.0 */
/* Finds the annotations that only the text of the source shows. */
#ifndef KSAN_SCAN_H
#define KSAN_SCAN_H

#include "files.h"
#include "names.h"

struct scanner;

/* Files with relative paths are looked for under each of @roots, which ends with NULL. */
struct scanner *scanner_new(const char * const *roots);
void scanner_free(struct scanner *scanner);

/*
 * Reads the source of the unit that has @files and @names, which must last until the next
 * call. Returns the name of a file of it that is missing, or NULL if there is none.
 */
const char *scanner_open_unit(struct scanner *scanner, const GPtrArray *files, struct names *names);

/* Whether @name is an annotated function, of any unit so far, that was left with no code. */
bool scanner_was_replaced(const struct scanner *scanner, const char *name);

/* Flags the lines of the function around @line, as the current unit has compiled it. */
void scanner_flag(struct scanner *scanner, struct file *file, uint64_t line);

#endif
