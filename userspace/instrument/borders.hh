/* SPDX-License-Identifier: GPL-2.0 */
#ifndef KSAN_INSTRUMENT_BORDERS_HH
#define KSAN_INSTRUMENT_BORDERS_HH

#include "gcc.hh"

/* Notes which functions unseen code can call. For when inlining is decided. */
void find_open_functions(void);

/* Instruments the start and the ends of the current function. Returns its context. */
tree instrument_borders(void);

#endif
