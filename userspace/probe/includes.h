/* SPDX-License-Identifier: GPL-2.0 */
/* Finds the text of a unit: its own files, and all the headers that they include. */
#ifndef KSAN_INCLUDES_H
#define KSAN_INCLUDES_H

#include "files.h"
#include "text.h"

struct includes;

/* Files with relative paths are looked for under each of @roots, which ends with NULL. */
struct includes *includes_new(const char * const *roots, GHashTable *words);
void includes_free(struct includes *includes);

/*
 * Gives @files their texts, and returns all the texts of their unit, stamped with its number
 * @unit. They last until the next call. @missing gets the name of one that was not found,
 * or NULL.
 */
const GPtrArray *includes_gather(struct includes *includes, const GPtrArray *files,
				 unsigned int unit, const char **missing);

#endif
