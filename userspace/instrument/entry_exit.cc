// SPDX-License-Identifier: GPL-2.0
/*
 * Instruments a function's entry and exits. Every function finds its context. One that
 * unseen code can call also checks its caller, and counts its return as a release.
 */

#include "entry_exit.hh"

#include "callbacks.hh"
#include "decls.hh"
#include "emit.hh"
#include "models.hh"

/* The functions that unseen code can call, by DECL_UID. */
static std::set<unsigned int> entry_points;

static bool unseen_code_can_call(cgraph_node *node)
{
	for (cgraph_edge *edge = node->callers; edge; edge = edge->next_caller) {
		cgraph_node *caller = edge->caller->inlined_to ?: edge->caller;

		if (!is_instrumented(caller->decl))
			return true;
	}
	return node->has_aliases_p() || !node->only_called_directly_p();
}

void find_entry_points(void)
{
	cgraph_node *node;

	FOR_EACH_DEFINED_FUNCTION(node)
		if (!node->inlined_to && !node->alias && unseen_code_can_call(node))
			entry_points.insert(DECL_UID(node->decl));
}

/* The first argument's value at @start, since the function may change its parameter. */
static tree first_argument(gimple *start)
{
	tree parameter = DECL_ARGUMENTS(current_function_decl);

	if (is_gimple_reg(parameter))
		return get_or_create_ssa_default_def(cfun, parameter);

	gimple_stmt_iterator at = gsi_for_stmt(start);

	return force_gimple_operand_gsi(&at, parameter, true, NULL_TREE, true, GSI_SAME_STMT);
}

bool is_entry_point(tree function)
{
	return entry_points.count(DECL_UID(function));
}

struct entry_code instrument_entry_exit(void)
{
	tree function = current_function_decl, self = build_fold_addr_expr(function);
	location_t location = DECL_SOURCE_LOCATION(function);
	gimple *start = anchor_at_entry();
	tree context = emit_context(start, location);
	gimple *body = anchor_before(start);

	if (!is_entry_point(function))
		return { context, body };

	unsigned int kind = callback_kind(function);
	tree floor = kind ? emit_get_floor(start, location, context) : NULL_TREE;
	tree object = null_pointer_node, token = NULL_TREE;

	emit_take_over(start, location, context, self, false, "(entry from the kernel)");
	if (kind == KSAN_CALLBACK_DEFERRED || kind == KSAN_CALLBACK_ESCAPING)
		object = first_argument(start);
	if (kind) {
		token = emit_callback(start, location, kind, object, floor, self);
		body = start;
	}

	for (gimple *stmt : statements()) {
		if (gimple_code(stmt) != GIMPLE_RETURN)
			continue;
		if (kind)
			emit_callback_end(stmt, cfun->function_end_locus, kind, object, token);
		emit_may_release(stmt, location);
		emit_hand_over(stmt, location, context, self, true);
	}
	return { context, body };
}
