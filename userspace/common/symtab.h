/* SPDX-License-Identifier: GPL-2.0 */
/* A table of code symbols that can be searched by address. */
#ifndef KSAN_SYMTAB_H
#define KSAN_SYMTAB_H

#include "image.h"

struct symtab;

/**
 * symtab_new() - make an empty table
 *
 * Return: the table, for symtab_free().
 */
struct symtab *symtab_new(void);

/**
 * symtab_free() - free a table
 * @symtab: the table, or NULL
 */
void symtab_free(struct symtab *symtab);

/**
 * symtab_add() - add a symbol
 * @symtab: a table that is not finished
 * @name: must outlive the table; NULL only ends the symbol before
 * @start: its address
 * @end: where it ends, unless another symbol starts earlier
 * @sized: whether it has a size of its own, which makes it the preferred alias
 */
void symtab_add(struct symtab *symtab, const char *name, uint64_t start, uint64_t end, bool sized);

/**
 * symtab_finish() - sort a table for searching, after the last symtab_add()
 * @symtab: the table
 */
void symtab_finish(struct symtab *symtab);

/**
 * symtab_is_empty() - check for symbols
 * @symtab: a finished table
 *
 * Return: whether no address has a symbol.
 */
bool symtab_is_empty(const struct symtab *symtab);

/**
 * symtab_describe() - look up an address
 * @symtab: a finished table
 * @address: the address
 * @place: gets the symbol and the offset in it, if a symbol holds @address
 */
void symtab_describe(const struct symtab *symtab, uint64_t address, struct place *place);

#endif
