/* SPDX-License-Identifier: GPL-2.0 */
#ifndef KSAN_INSTRUMENT_NAMES_H
#define KSAN_INSTRUMENT_NAMES_H

#include "gcc.h"

/*
 * A hash of the member or variable that @expr is, or points to, which is the
 * same in every source file. Zero if it has no name.
 */
hashval_t name_hash(tree expr);

/* If @stmt is the empty asm of a RELOC_HIDE(), the pointer that goes through it. */
tree hidden_pointer(const gimple *stmt);

#endif
