/* SPDX-License-Identifier: GPL-2.0 */
#ifndef KSAN_SYMTAB_H
#define KSAN_SYMTAB_H

#include "image.h"

struct symtab;

struct symtab *symtab_new(void);
void symtab_free(struct symtab *symtab);

/*
 * A symbol reaches up to @end or the next symbol, whichever is first. @name must
 * outlive the table; NULL only ends the symbol before.
 */
void symtab_add(struct symtab *symtab, const char *name, uint64_t start, uint64_t end, bool sized);
void symtab_finish(struct symtab *symtab);
bool symtab_is_empty(const struct symtab *symtab);

/* Sets the symbol of @place, if one holds @address. */
void symtab_describe(const struct symtab *symtab, uint64_t address, struct place *place);

#endif
