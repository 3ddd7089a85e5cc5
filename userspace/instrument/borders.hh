/* SPDX-License-Identifier: GPL-2.0 */
#ifndef KSAN_INSTRUMENT_BORDERS_HH
#define KSAN_INSTRUMENT_BORDERS_HH

#include "gcc.hh"

/* Notes which functions unseen code can call. For when inlining is decided. */
void find_open_functions(void);

struct borders {
	tree context;
	gimple *body;	/* an anchor behind what the function must always do first */
};

/* Instruments the start and the ends of the current function. */
struct borders instrument_borders(void);

/* Whether @function takes the floor as its caller left it, with no hand-over. */
bool is_closed(tree function);

#endif
