// SPDX-License-Identifier: GPL-2.0
/*
 * Keeps the floor lazily in fast copies. Only sites and hooks read the floor, so a fast
 * copy does not raise it after each possible acquire, but once, before it goes on to code
 * that reads it. Until then the floor is stale. It ends up later than it need be, which
 * can hide a race but cannot cause a false report.
 */

#include "fast_copy.hh"

#include "anchors.hh"
#include "builder.hh"
#include "inline_asm.hh"
#include "model_hook.hh"
#include "sync_points.hh"

#include "../../kmod/abi/abi.h"

using block_set = std::set<basic_block>;

static bool raises_floor(const gimple *stmt)
{
	return macro_has(stmt, RAISES_FLOOR);
}

static void raise_floor(gimple *before, location_t location, tree context)
{
	emit_macro<MAY_ACQUIRE>(before, location, context, string_address(KSAN_HOT_CODE));
}

static bool uses_floor(const gimple *stmt)
{
	return gimple_code(stmt) == GIMPLE_RETURN || needs_current_floor(stmt);
}

static std::vector<gimple *> statements_of(basic_block block)
{
	std::vector<gimple *> all;

	for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at))
		all.push_back(gsi_stmt(at));
	return all;
}

static bool ends_stale(basic_block block, bool stale)
{
	for (const gimple *stmt : statements_of(block))
		stale = raises_floor(stmt) || (stale && !uses_floor(stmt));
	return stale;
}

/* The blocks at whose start the floor may be too low. */
static block_set find_stale(const std::vector<basic_block> &copies)
{
	const block_set inside(copies.begin(), copies.end());
	std::vector<basic_block> pending = copies;
	block_set stale;

	while (!pending.empty()) {
		basic_block block = pending.back();

		pending.pop_back();
		if (!EDGE_COUNT(block->succs) || !ends_stale(block, stale.count(block)))
			continue;
		for (edge out : *block->succs)
			if (inside.count(out->dest) && stale.insert(out->dest).second)
				pending.push_back(out->dest);
	}
	return stale;
}

/* Returns whether the floor may be too low at the end of @block. */
static bool defer_in_block(basic_block block, bool stale, tree context)
{
	for (gimple *stmt : statements_of(block)) {
		if (stale && uses_floor(stmt)) {
			raise_floor(stmt, gimple_location(stmt), context);
			stale = false;
		} else if (stale && hooked_effect(stmt) >= 0) {
			mark_model_stale(stmt);
		} else if (raises_floor(stmt) || macro_has(stmt, HANDSHAKE)) {
			/*
			 * A callee that finds no handshake raises the floor itself. The
			 * caller's must still be cleared, or a later call could match it.
			 */
			if (macro_of(stmt) == CHECK_CALLER)
				emit_macro<SET_CALLEE>(stmt, gimple_location(stmt), context,
						       null_pointer_node);
			stale |= raises_floor(stmt);
			remove_statement(stmt);
		}
	}
	return stale;
}

void defer_floor_updates(const std::vector<basic_block> &copies, tree context)
{
	const block_set inside(copies.begin(), copies.end()), stale = find_stale(copies);
	std::vector<edge> exits;

	for (basic_block block : copies) {
		if (!defer_in_block(block, stale.count(block), context) ||
		    !EDGE_COUNT(block->succs))
			continue;
		for (edge out : *block->succs)
			if (!inside.count(out->dest))
				exits.push_back(out);
	}
	for (edge out : exits)
		raise_floor(anchor_on_edge(out), UNKNOWN_LOCATION, context);
}
