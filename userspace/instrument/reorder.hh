/* SPDX-License-Identifier: GPL-2.0 */
/* The plain stores that a later marked store may overtake. */
#ifndef KSAN_INSTRUMENT_REORDER_HH
#define KSAN_INSTRUMENT_REORDER_HH

#include "gcc.hh"

/* Whether @stmt is a marked store that has no barrier of its own. */
bool is_relaxed_store(gimple *stmt);

/* A statement with no barrier on any path from it to a relaxed store. */
struct overtaken {
	gimple *stmt;
	basic_block fork;	/* where a path around it starts, or NULL if there is none */
};

/* The statements that @store may overtake, nearest first. The dominators must be known. */
std::vector<overtaken> overtaken_by(gimple *store);

/* A value to use after @store: @address as it was at @earlier, or NULL if that did not run. */
tree address_after(gimple *store, const struct overtaken &earlier, tree address);

#endif
