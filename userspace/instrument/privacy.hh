/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A model may be trusted only if it sees every release on its object. That is
 * so for a static variable, or a member of a struct that this source file
 * defines, whose address goes to nothing but modelled calls, perhaps by way of
 * this file's own functions. The declaration of the variable or member is the key
 * to all that is inside it.
 */
#ifndef KSAN_INSTRUMENT_PRIVACY_HH
#define KSAN_INSTRUMENT_PRIVACY_HH

#include "gcc.hh"

/* For the whole file, in SSA form and before any optimisation hides a member. */
void analyse_privacy(void);

/* The key of what @expr is or points to, or NULL. */
tree key_of(tree expr);

bool is_private(tree key);

/* Whether anything acquires @key. If not, its releases need no hook. */
bool is_acquired(tree key);

/* Whether @ref is a volatile read of a variable, which no device can write. */
bool is_flag_read(tree ref);

/* Whether @function hands what its first parameter points to over to unseen code. */
bool leaks_parameter(tree function);

#endif
