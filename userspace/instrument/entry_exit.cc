// SPDX-License-Identifier: GPL-2.0
/*
 * Instruments a function's entry and exits. Every function finds its context. One that
 * unseen code can call also checks its caller, and counts its return as a release.
 */

#include "entry_exit.hh"

#include "emit.hh"
#include "models.hh"
#include "privacy.hh"

/* Sets of functions, by DECL_UID. */
static std::set<unsigned int> entry_points, handlers;

static bool unseen_code_can_call(cgraph_node *node)
{
	for (cgraph_edge *edge = node->callers; edge; edge = edge->next_caller) {
		cgraph_node *caller = edge->caller->inlined_to ?: edge->caller;

		if (!is_instrumented(caller->decl))
			return true;
	}
	return node->has_aliases_p() || !node->only_called_directly_p();
}

static tree note_handler(tree *expr, int *, void *)
{
	if (TREE_CODE(*expr) == FUNCTION_DECL)
		handlers.insert(DECL_UID(*expr));
	return NULL_TREE;
}

/*
 * Whether @type is a table of handlers, which must return with no lock held. Other tables
 * are left out, as one of their functions may lock what another unlocks.
 */
static bool holds_handlers(tree type)
{
	for (const char *tag : { "file_operations", "proc_ops", "kernel_param_ops", "bin_attribute",
				 "device_attribute", "kobj_attribute", "pci_driver", "usb_driver",
				 "platform_driver" })
		if (has_tag(strip_array_types(type), tag))
			return true;
	return false;
}

static void find_handlers(void)
{
	varpool_node *variable;
	cgraph_node *node;

	FOR_EACH_VARIABLE(variable)
		if (holds_handlers(TREE_TYPE(variable->decl)))
			walk_tree(&DECL_INITIAL(variable->decl), note_handler, NULL, NULL);
	FOR_EACH_DEFINED_FUNCTION(node)
		if (matches_any("init_module cleanup_module", node->name()))
			handlers.insert(DECL_UID(node->ultimate_alias_target()->decl));
}

void find_entry_points(void)
{
	cgraph_node *node;

	find_handlers();
	FOR_EACH_DEFINED_FUNCTION(node)
		if (!node->inlined_to && !node->alias && unseen_code_can_call(node))
			entry_points.insert(DECL_UID(node->decl));
}

/* The KSAN_CALLBACK_* that @function may be, or 0. */
static unsigned int callback_kind(tree function)
{
	tree result = TREE_TYPE(TREE_TYPE(function)), first = DECL_ARGUMENTS(function);

	if (handlers.count(DECL_UID(function)))
		return KSAN_CALLBACK_HANDLER;
	if (first && has_tag(result, "irqreturn") && INTEGRAL_TYPE_P(TREE_TYPE(first)))
		return KSAN_CALLBACK_IRQ;
	if (!first || DECL_CHAIN(first) || !POINTER_TYPE_P(TREE_TYPE(first)))
		return 0;

	tree object = TREE_TYPE(TREE_TYPE(first));

	if (VOID_TYPE_P(object) && result == integer_type_node)
		return KSAN_CALLBACK_THREAD;
	if (is_deferred_work(object))
		return first_parameter_escapes(function) ? KSAN_CALLBACK_ESCAPING :
							   KSAN_CALLBACK_DEFERRED;
	return has_tag(object, "callback_head") ? KSAN_CALLBACK_HANDLER : 0;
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
