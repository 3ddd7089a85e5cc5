/* SPDX-License-Identifier: GPL-2.0 */
/* Searches source text for annotations such as data_race(). */
#ifndef KSAN_SCAN_H
#define KSAN_SCAN_H

#include "files.h"

struct scanner;

/* Files with relative paths are looked for under each of @roots, which ends with NULL. */
struct scanner *scanner_new(const char * const *roots);
void scanner_free(struct scanner *scanner);

/* Flags the annotated lines of one unit's files. Those that are missing keep a NULL text. */
void scanner_scan(struct scanner *scanner, const GPtrArray *files);

#endif
