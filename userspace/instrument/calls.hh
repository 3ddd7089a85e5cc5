/* SPDX-License-Identifier: GPL-2.0 */
/* The first pass: hooks for the calls that have a model, and for private flags. */
#ifndef KSAN_INSTRUMENT_CALLS_HH
#define KSAN_INSTRUMENT_CALLS_HH

/* Adds the hooks of modelled calls and private flags to the current function. */
void instrument_calls(void);

#endif
