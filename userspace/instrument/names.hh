/* SPDX-License-Identifier: GPL-2.0 */
/* Short names for data, and the variable that an expression leads back to. */
#ifndef KSAN_INSTRUMENT_NAMES_HH
#define KSAN_INSTRUMENT_NAMES_HH

#include "gcc.hh"

/* The "struct.member" or variable that @expr is, or points to. Empty if it has no name. */
std::string name_of(tree expr);

/* The variable that @expr is part of, or points into, or NULL. */
tree variable_of(tree expr);

/* If @stmt is the empty asm of a RELOC_HIDE(), the pointer that goes through it. */
tree hidden_pointer(const gimple *stmt);

#endif
