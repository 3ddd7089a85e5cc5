// SPDX-License-Identifier: GPL-2.0
/*
 * Finds each statement that may be an acquire or a release that no hook reports. Inline
 * code raises the floor after the former, and records the latter before it happens.
 */

#include "events.hh"

#include "anchors.hh"
#include "arch.hh"
#include "atomics.hh"
#include "decls.hh"
#include "entry_exit.hh"
#include "extent.hh"
#include "hooks.hh"
#include "inline_asm.hh"
#include "model_hook.hh"
#include "models.hh"
#include "names.hh"

/* The KSAN_MAY_* flags of the variable in @operand, if it has a model; else @otherwise. */
static unsigned int allowed_by(tree operand, unsigned int otherwise)
{
	const struct model *model = model_of(variable_of(operand));

	return model ? flags_of(model->effect) : otherwise;
}

static bool is_instrumented_here(tree callee)
{
	cgraph_node *node = callee ? cgraph_node::get(callee) : NULL;

	return node && !DECL_EXTERNAL(callee) && !DECL_WEAK(callee) && !node->alias &&
	       is_instrumented(callee);
}

bool needs_current_floor(const gimple *stmt)
{
	tree callee = is_gimple_call(stmt) ? gimple_call_fndecl(stmt) : NULL_TREE;

	return callback_end_hook.is_called_by(stmt) ||
	       (is_instrumented_here(callee) && !is_entry_point(callee));
}

static void classify_call(const gcall *call, struct event &event)
{
	tree callee = gimple_call_fndecl(call);

	if (is_atomic_builtin(call)) {
		event.cause = "(a barrier or an atomic)";
		event.may = KSAN_MAY_ANY;
		return;
	}
	if (gimple_call_internal_p(call) || (gimple_call_flags(call) & ECF_CONST) ||
	    hooked_effect(call) >= 0 || (callee && fndecl_built_in_p(callee)))
		return;

	event.cause = callee ? callee_name(call) : "(an indirect call)";
	if (const struct model *model = model_of(callee)) {
		event.may = flags_of(model->effect);
	} else if (is_instrumented_here(callee)) {
		/* The callee handles its own events, but checks that its caller is instrumented. */
		if (is_entry_point(callee) &&
		    (cgraph_node::get(callee)->address_taken || TREE_PUBLIC(callee)))
			event.callee = gimple_call_fn(call);
	} else {
		event.may = KSAN_MAY_ANY;
		if (!callee || (TREE_PUBLIC(callee) && !is_from_kernel(callee)))
			event.callee = gimple_call_fn(call);
	}
}

/* Whether @stmt is like the trap of a BUG(), after which objtool allows no code. */
static bool precedes_unreachable(gimple *stmt)
{
	for (gimple_stmt_iterator at = gsi_for_stmt(stmt); !gsi_end_p(at); gsi_next_nondebug(&at))
		if (gimple_code(gsi_stmt(at)) != GIMPLE_ASM)
			return gimple_call_builtin_p(gsi_stmt(at), BUILT_IN_UNREACHABLE);
	return false;
}

static void classify_asm(const gasm *code, struct event &event)
{
	const char *text = gimple_asm_string(code);

	event.cause = "(a barrier or an atomic)";
	if (!strcmp(text, KSAN_MARK_ACQUIRE)) {
		event.may = KSAN_MAY_ACQUIRE;
	} else if (!strcmp(text, KSAN_MARK_LOCKED)) {
		event.may = KSAN_MAY_ACQUIRE;
		event.cause = name_of(TREE_VALUE(gimple_asm_input_op(code, 0)));
		if (event.cause.empty())
			event.cause = KSAN_NAMELESS_LOCK;
	} else if (!strcmp(text, KSAN_MARK_MB)) {
		event.may = KSAN_MAY_ANY;
	} else if (!strcmp(text, KSAN_MARK_RELEASE) || !strcmp(text, KSAN_MARK_WMB)) {
		event.may = KSAN_MAY_RELEASE;
	} else if (*text && (gimple_asm_volatile_p(code) || gimple_vuse(code))) {
		event.cause = "(inline assembly)";
		event.may = KSAN_MAY_ANY;
		for (unsigned int i = 0; i < gimple_asm_ninputs(code); i++)
			event.may = allowed_by(TREE_VALUE(gimple_asm_input_op(code, i)), event.may);
	}
}

/* Whether others may write @ref with no race, or it belongs to a CPU. */
static bool is_marked(tree ref)
{
	if (TREE_CODE(ref) == SSA_NAME || (!DECL_P(ref) && !REFERENCE_CLASS_P(ref)))
		return false;

	tree base = get_base_address(ref);

	return base && TREE_CODE(base) != SSA_NAME && object_may_be_shared(base) &&
	       (TREE_THIS_VOLATILE(ref) || arch_is_this_cpu(TREE_TYPE(base)));
}

/* The read of a private flag has a hook right after it. */
static bool is_hooked_read(gimple *load)
{
	gimple_stmt_iterator at = gsi_for_stmt(load);

	for (gsi_next(&at); !gsi_end_p(at); gsi_next(&at))
		if (gimple_has_side_effects(gsi_stmt(at)))
			return hooked_effect(gsi_stmt(at)) == KSAN_ACQUIRE;
	return false;
}

static void classify_assignment(gimple *stmt, struct event &event)
{
	tree source = gimple_assign_rhs1(stmt);

	if (is_marked(gimple_assign_lhs(stmt)))
		event.may = KSAN_MAY_RELEASE;
	if (is_marked(source) && !is_hooked_read(stmt)) {
		event.may |= allowed_by(source, KSAN_MAY_ACQUIRE);
		event.cause = "(a marked read) " + name_of(source);
	}
}

std::vector<event> find_events(void)
{
	std::vector<event> events;

	for (gimple *stmt : statements()) {
		struct event event = { stmt, 0, NULL_TREE, "" };

		if (const gcall *call = dyn_cast<const gcall *>(stmt))
			classify_call(call, event);
		else if (gimple_code(stmt) == GIMPLE_ASM && !precedes_unreachable(stmt))
			classify_asm(as_a<const gasm *>(stmt), event);
		else if (gimple_assign_single_p(stmt) && !gimple_clobber_p(stmt))
			classify_assignment(stmt, event);

		/* The model of an inlined function overrides what is found inside it. */
		if (const struct model *model = event.may ? model_around(stmt) : NULL)
			event.may = flags_of(model->effect);

		event.may &= KSAN_MAY_ANY | KSAN_MAY_OWN_CPU;
		if (event.may || event.callee)
			events.push_back(event);
	}
	return events;
}

static void emit_after(gimple *anchor, const struct event &event, tree context)
{
	location_t location = gimple_location(event.stmt);

	if ((event.may & KSAN_MAY_ACQUIRE) && event.callee)
		emit_macro<CHECK_CALLEE>(anchor, location, context, event.callee,
					 string_address(event.cause));
	else if (event.may & KSAN_MAY_ACQUIRE)
		emit_macro<MAY_ACQUIRE>(anchor, location, context, string_address(event.cause));
	else
		emit_macro<OWN_CPU>(anchor, location, context);
}

void emit_events(const std::vector<event> &events, tree context)
{
	for (const struct event &event : events) {
		location_t location = gimple_location(event.stmt);

		if (event.may & KSAN_MAY_RELEASE)
			emit_macro<MAY_RELEASE>(event.stmt, location);
		if (event.callee)
			emit_macro<SET_CALLEE>(event.stmt, location, context, event.callee);
		if (event.may & (KSAN_MAY_ACQUIRE | KSAN_MAY_OWN_CPU))
			for (gimple *anchor : anchors_after(event.stmt))
				emit_after(anchor, event, context);
	}
}
