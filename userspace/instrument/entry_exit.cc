// SPDX-License-Identifier: GPL-2.0
/*
 * Instruments a function's entry and exits. Every function finds its context. One that
 * uninstrumented code can call also checks its caller, and counts its return as a release.
 */

#include "entry_exit.hh"

#include "anchors.hh"
#include "callbacks.hh"
#include "decls.hh"
#include "hooks.hh"
#include "inline_asm.hh"

#include "../../kmod/abi/abi.h"

/* The functions that uninstrumented code can call, by DECL_UID. */
static std::set<unsigned int> entry_points;

static bool is_reachable_from_outside(cgraph_node *node)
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
		if (!node->inlined_to && !node->alias && is_reachable_from_outside(node))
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

/* Finds the context, which it returns, and pushes a frame to its ring. */
static tree emit_context(gimple *stmt, location_t location)
{
	tree cached = emit_macro<FIND_CONTEXT>(stmt, location);
	gimple_seq miss = NULL, frame = NULL;
	tree found = enter_hook.append(&miss, location);
	edge back = insert_if_zero(stmt, location, cached, miss);
	tree context = make_ssa_name(ptr_type_node);
	gphi *join = create_phi_node(context, back->dest);

	for (edge in : *back->dest->preds)
		add_phi_arg(join, in == back ? found : cached, in, location);

	tree cfa = append_call(&frame, location, builtin_decl_explicit(BUILT_IN_DWARF_CFA), {});

	insert_before(stmt, frame);
	emit_macro<PUSH_FRAME>(stmt, location, context, cfa);
	return context;
}

/* Returns the state that the hook at the callback's end takes. */
static tree emit_callback(gimple *stmt, location_t location, tree kind, tree object, tree floor,
			  tree function)
{
	gimple_seq seq = NULL;
	tree caller = append_call(&seq, location, builtin_decl_explicit(BUILT_IN_RETURN_ADDRESS),
				  { integer_zero_node });
	tree state = callback_hook.append(&seq, location, kind, object, floor, function, caller);

	insert_before(stmt, seq);
	return state;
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
	tree kind_value = build_int_cst(unsigned_type_node, kind);
	tree floor = kind ? emit_macro<GET_FLOOR>(start, location, context) : NULL_TREE;
	tree object = null_pointer_node, state = NULL_TREE;

	emit_macro<CHECK_CALLER>(start, location, context, self,
				 string_address("(entry from the kernel)"));
	if (kind == KSAN_CALLBACK_DEFERRED || kind == KSAN_CALLBACK_ESCAPING)
		object = first_argument(start);
	if (kind) {
		state = emit_callback(start, location, kind_value, object, floor, self);
		body = start;
	}

	for (gimple *stmt : statements()) {
		if (gimple_code(stmt) != GIMPLE_RETURN)
			continue;
		if (kind)
			callback_end_hook.insert(stmt, cfun->function_end_locus, kind_value, object,
						 state);
		emit_macro<MAY_RELEASE>(stmt, location);
		emit_macro<SET_RETURNED>(stmt, location, context, self);
	}
	return { context, body };
}
