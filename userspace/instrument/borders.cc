// SPDX-License-Identifier: GPL-2.0
/* Where a function is entered and left, perhaps from and to unseen code. */

#include "borders.hh"

#include "emit.hh"
#include "models.hh"
#include "privacy.hh"

static std::set<unsigned int> open_functions;

static bool is_open(cgraph_node *node)
{
	for (cgraph_edge *edge = node->callers; edge; edge = edge->next_caller) {
		cgraph_node *caller = edge->caller->inlined_to ?: edge->caller;

		if (!is_watched(caller->decl))
			return true;
	}
	return node->has_aliases_p() || !node->only_called_directly_p();
}

void find_open_functions(void)
{
	cgraph_node *node;

	FOR_EACH_DEFINED_FUNCTION(node)
		if (!node->inlined_to && !node->alias && is_open(node))
			open_functions.insert(DECL_UID(node->decl));
}

/* A KSAN_CALLBACK_*, or 0. */
static unsigned int callback_kind(tree function)
{
	tree result = TREE_TYPE(TREE_TYPE(function)), first = DECL_ARGUMENTS(function);

	if (first && has_tag(result, "irqreturn") && INTEGRAL_TYPE_P(TREE_TYPE(first)))
		return KSAN_CALLBACK_IRQ;
	if (!first || DECL_CHAIN(first) || !POINTER_TYPE_P(TREE_TYPE(first)))
		return 0;

	tree object = TREE_TYPE(TREE_TYPE(first));

	if (VOID_TYPE_P(object) && result == integer_type_node)
		return KSAN_CALLBACK_THREAD;
	if (has_callback(object))
		return leaks_parameter(function) ? KSAN_CALLBACK_LEAKY : KSAN_CALLBACK_DEFERRED;
	return 0;
}

bool is_closed(tree function)
{
	return !open_functions.count(DECL_UID(function));
}

struct borders instrument_borders(void)
{
	tree function = current_function_decl, self = build_fold_addr_expr(function);
	location_t location = DECL_SOURCE_LOCATION(function);
	gimple *start = anchor_at_entry();
	tree context = emit_context(start, location);
	gimple *body = anchor_before(start);

	if (is_closed(function))
		return { context, body };

	unsigned int kind = callback_kind(function);
	tree floor = kind ? emit_get_floor(start, location, context) : NULL_TREE;
	tree token = NULL_TREE;

	emit_take_over(start, location, context, self, false, "(entry from the kernel)");
	if (kind) {
		tree object = DECL_ARGUMENTS(function);

		if (is_gimple_reg(object))
			object = get_or_create_ssa_default_def(cfun, object);
		token = emit_callback(start, location, kind, object, floor, self);
		body = start;
	}

	for (gimple *stmt : statements()) {
		if (gimple_code(stmt) != GIMPLE_RETURN)
			continue;
		if (kind == KSAN_CALLBACK_DEFERRED || kind == KSAN_CALLBACK_LEAKY)
			emit_callback_end(stmt, location, token);
		emit_may_release(stmt, location);
		emit_hand_over(stmt, location, context, self, true);
	}
	return { context, body };
}
