/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Which synchronisation objects are private.
 *
 * A model may replace the floor only if hooks see every release on its object. That holds
 * for a static variable, or a member of a struct that this source file defines, whose
 * address goes only to modelled calls, perhaps through this file's own functions. It must
 * have no second name, and lie in no buffer that may be mapped. Such an object is private; any
 * other has escaped.
 */
#ifndef KSAN_INSTRUMENT_PRIVACY_HH
#define KSAN_INSTRUMENT_PRIVACY_HH

#include "keys.hh"

/* Analyses the whole file. Run it in SSA form, before any optimisation hides a member. */
void analyse_privacy(void);

bool is_private(tree key);

/*
 * Whether @key is a member from a .c file that this one includes. Others may include it too, so it
 * is not private here. It may be where that file is compiled alone, so its releases need hooks.
 */
bool is_included(tree key);

/* Whether anything acquires @key. If not, its releases need no hook. */
bool is_acquired(tree key);

/* A wake-up takes its queue's lock, and so waits for a section that this file runs under that. */
bool waking_may_acquire(void);

/* Whether @ref is a volatile read of a variable, which no device can write. */
bool is_flag_read(tree ref);

#endif
