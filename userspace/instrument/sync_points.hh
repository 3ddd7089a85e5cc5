/* SPDX-License-Identifier: GPL-2.0 */
/* Synchronisation that has no hook, and the inline code that allows for it. */
#ifndef KSAN_INSTRUMENT_SYNC_POINTS_HH
#define KSAN_INSTRUMENT_SYNC_POINTS_HH

#include "gcc.hh"

/* A statement that may synchronise in a way that no hook reports. */
struct sync_point {
	gimple *stmt;
	unsigned int may;	/* KSAN_MAY_* */
	tree callee;		/* set if that depends on whether the callee is instrumented */
	std::string cause;
};

std::vector<sync_point> find_sync_points(void);
void emit_sync_points(const std::vector<sync_point> &syncs, tree context);

/* Whether @stmt calls code that reads the floor without raising it first. */
bool needs_current_floor(const gimple *stmt);

#endif
