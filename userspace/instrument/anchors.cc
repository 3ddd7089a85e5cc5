// SPDX-License-Identifier: GPL-2.0
/* Makes anchors, and lists and removes the statements of the current function. */

#include "anchors.hh"

std::vector<gimple *> statements(void)
{
	std::vector<gimple *> all;
	basic_block block;

	FOR_EACH_BB_FN(block, cfun)
		for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at))
			all.push_back(gsi_stmt(at));
	return all;
}

static gimple *anchor_following(gimple_stmt_iterator at)
{
	gimple *nop = gimple_build_nop();

	gsi_insert_after(&at, nop, GSI_NEW_STMT);
	return nop;
}

gimple *anchor_before(gimple *stmt)
{
	gimple_stmt_iterator at = gsi_for_stmt(stmt);
	gimple *nop = gimple_build_nop();

	gsi_insert_before(&at, nop, GSI_SAME_STMT);
	return nop;
}

gimple *anchor_on_edge(edge on)
{
	return anchor_following(gsi_start_bb(split_edge(on)));
}

gimple *anchor_at_entry(void)
{
	return anchor_on_edge(single_succ_edge(ENTRY_BLOCK_PTR_FOR_FN(cfun)));
}

std::vector<gimple *> anchors_after(gimple *stmt, int skipped_edges)
{
	if (!stmt_ends_bb_p(stmt))
		return { anchor_following(gsi_for_stmt(stmt)) };

	std::vector<edge> exits;
	std::vector<gimple *> anchors;

	for (edge exit : gimple_bb(stmt)->succs)
		if (!(exit->flags & (EDGE_COMPLEX | skipped_edges)))
			exits.push_back(exit);
	anchors.reserve(exits.size());
	for (edge exit : exits)
		anchors.push_back(anchor_on_edge(exit));
	return anchors;
}

gimple *anchor_after(gimple *stmt)
{
	return anchors_after(stmt).at(0);
}

void remove_statement(gimple *stmt)
{
	gimple_stmt_iterator at = gsi_for_stmt(stmt);

	unlink_stmt_vdef(stmt);
	gsi_remove(&at, true);
	release_defs(stmt);
}
