/* SPDX-License-Identifier: GPL-2.0 */
#ifndef KSAN_INSTRUMENT_EVENTS_HH
#define KSAN_INSTRUMENT_EVENTS_HH

#include "gcc.hh"

/* A statement that may synchronise in a way that no hook will tell of. */
struct event {
	gimple *stmt;
	unsigned int may;	/* KSAN_MAY_* */
	tree callee;		/* set if that depends on whether the callee is watched */
	std::string cause;
};

std::vector<event> find_events(void);
void emit_events(const std::vector<event> &events, tree context);

/* Whether @stmt calls code that counts on the floor being right. */
bool trusts_caller(const gimple *stmt);

#endif
