/* SPDX-License-Identifier: GPL-2.0 */
#ifndef KSAN_DEBUGINFO_H
#define KSAN_DEBUGINFO_H

#include <elfutils/libdw.h>

#include "image.h"

struct debuginfo;

struct debuginfo *debuginfo_new(Dwarf *dwarf);
void debuginfo_free(struct debuginfo *info);

/* Adds the sources of @address to @place. Assembly gets a line but no function. */
void debuginfo_describe(struct debuginfo *info, uint64_t address, struct place *place);

/* The function that holds @address, which is never an inlined one. */
bool debuginfo_function(struct debuginfo *info, uint64_t address, Dwarf_Die *function);

/* Sets the file and line of @source to where @die is declared. */
void debuginfo_declaration(const struct debuginfo *info, Dwarf_Die *die, struct source *source);

/* The kernel's source root, as srcpath_for_user() takes it. */
const char *debuginfo_root(const struct debuginfo *info);

#endif
