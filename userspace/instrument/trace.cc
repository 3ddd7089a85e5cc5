// SPDX-License-Identifier: GPL-2.0
/* Adds a hook to each basic block and each indirect call, for --trace. */

#include "trace.hh"

#include "anchors.hh"
#include "hooks.hh"
#include "sites.hh"

/* The first statement that has a line. objtool allows no code where none can run. */
static gimple *start_of(basic_block block)
{
	for (gimple_stmt_iterator at = gsi_after_labels(block); !gsi_end_p(at); gsi_next(&at)) {
		gimple *stmt = gsi_stmt(at);

		if (gimple_call_builtin_p(stmt, BUILT_IN_UNREACHABLE))
			break;
		if (!is_gimple_debug(stmt) && !gimple_clobber_p(stmt) && gimple_lineno(stmt))
			return stmt;
	}
	return NULL;
}

std::vector<trace_point> find_trace_points(void)
{
	std::vector<trace_point> points;
	basic_block block;

	FOR_EACH_BB_FN(block, cfun)
		if (gimple *first = start_of(block))
			points.push_back({ anchor_before(first), gimple_location(first), NULL_TREE });

	for (gimple *stmt : statements())
		if (is_gimple_call(stmt) && !gimple_call_internal_p(stmt) && !gimple_call_fndecl(stmt))
			points.push_back({ anchor_before(stmt), gimple_location(stmt),
					   gimple_call_fn(stmt) });
	return points;
}

void emit_trace(const std::vector<trace_point> &points)
{
	for (const trace_point &point : points) {
		if (point.callee)
			indirect_call_hook.insert(point.anchor, point.location, point.callee);
		else
			block_hook.insert(point.anchor, point.location, new_site_flag());
	}
}
