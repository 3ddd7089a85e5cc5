/* SPDX-License-Identifier: GPL-2.0 */
/* Places in the current function. An anchor is an empty statement to emit code before. */
#ifndef KSAN_INSTRUMENT_ANCHORS_HH
#define KSAN_INSTRUMENT_ANCHORS_HH

#include "gcc.hh"

/* A snapshot of the function's statements, so that the caller may add and remove some. */
std::vector<gimple *> statements(void);

gimple *anchor_before(gimple *stmt);
gimple *anchor_on_edge(edge on);
gimple *anchor_at_entry(void);

/* An anchor on each normal edge out of @stmt that has none of the flags in @skipped_edges. */
std::vector<gimple *> anchors_after(gimple *stmt, int skipped_edges = 0);

/* The anchor after @stmt, which must have one successor. */
gimple *anchor_after(gimple *stmt);

void remove_statement(gimple *stmt);

#endif
