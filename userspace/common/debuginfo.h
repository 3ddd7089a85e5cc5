/* SPDX-License-Identifier: GPL-2.0 */
/* Looks up the function, inline chain and line of an address in DWARF. */
#ifndef KSAN_DEBUGINFO_H
#define KSAN_DEBUGINFO_H

#include <elfutils/libdw.h>

#include "image.h"

struct debuginfo;

/**
 * debuginfo_new() - index the compilation units of a file
 * @dwarf: its DWARF, which must outlive the index
 *
 * Return: the index, for debuginfo_free().
 */
struct debuginfo *debuginfo_new(Dwarf *dwarf);

/**
 * debuginfo_free() - free an index
 * @info: the index, or NULL
 */
void debuginfo_free(struct debuginfo *info);

/**
 * debuginfo_describe() - add the inline chain of an address to a place
 * @info: the file's index
 * @address: an address in the file
 * @place: gets the sources, innermost first; assembly has a line but no function
 */
void debuginfo_describe(struct debuginfo *info, uint64_t address, struct place *place);

/**
 * debuginfo_function() - find the out-of-line function that holds an address
 * @info: the file's index
 * @address: an address in the file
 * @function: is set to the function's entry
 *
 * Return: whether there is one.
 */
bool debuginfo_function(struct debuginfo *info, uint64_t address, Dwarf_Die *function);

/**
 * debuginfo_declaration() - find where something is declared
 * @info: the file's index
 * @die: its DWARF entry
 * @source: gets the file and line, if they are known
 */
void debuginfo_declaration(const struct debuginfo *info, Dwarf_Die *die, struct source *source);

/**
 * debuginfo_root() - get the top of the kernel's source at build time
 * @info: the file's index
 *
 * Return: the root as srcpath_for_user() takes it, or NULL if it is unknown.
 */
const char *debuginfo_root(const struct debuginfo *info);

#endif
