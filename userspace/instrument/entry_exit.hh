/* SPDX-License-Identifier: GPL-2.0 */
/* The code at a function's entry and exits. */
#ifndef KSAN_INSTRUMENT_ENTRY_EXIT_HH
#define KSAN_INSTRUMENT_ENTRY_EXIT_HH

#include "gcc.hh"

/* After inlining, notes the entry points: the functions that uninstrumented code can call. */
void find_entry_points(void);

struct entry_code {
	tree context;
	gimple *body;	/* an anchor after the entry code, which has no fast copy */
};

/* Instruments the start and the ends of the current function. */
struct entry_code instrument_entry_exit(void);

/* An entry point checks who called it. Any other function relies on its caller's floor. */
bool is_entry_point(tree function);

#endif
