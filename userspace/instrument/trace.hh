/* SPDX-License-Identifier: GPL-2.0 */
/* The hooks of ksan-build --trace. */
#ifndef KSAN_INSTRUMENT_TRACE_HH
#define KSAN_INSTRUMENT_TRACE_HH

#include "gcc.hh"

struct trace_point {
	gimple *anchor;
	location_t location;
	tree callee;	/* NULL at the start of a block */
};

/* Find the points before adding other code, so that none of that counts as a block. */
std::vector<trace_point> find_trace_points(void);
void emit_trace(const std::vector<trace_point> &points);

#endif
