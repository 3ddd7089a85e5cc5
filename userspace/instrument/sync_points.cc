// SPDX-License-Identifier: GPL-2.0
/*
 * Finds each statement that may be an acquire or a release that no hook reports. Inline
 * code raises the floor after the former, and records the latter before it happens.
 */

#include "sync_points.hh"

#include "anchors.hh"
#include "arch.hh"
#include "atomics.hh"
#include "decls.hh"
#include "entry_exit.hh"
#include "extent.hh"
#include "hooks.hh"
#include "inline_asm.hh"
#include "lockless.hh"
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

static void classify_call(const gcall *call, struct sync_point &point)
{
	tree callee = gimple_call_fndecl(call);

	if (is_atomic_builtin(call)) {
		point.cause = "(a barrier or an atomic)";
		point.may = KSAN_MAY_ANY;
		return;
	}
	if (gimple_call_internal_p(call) || (gimple_call_flags(call) & ECF_CONST) ||
	    hooked_effect(call) >= 0 || seqlock_hook.is_called_by(call) ||
	    (callee && fndecl_built_in_p(callee)))
		return;

	point.cause = callee ? callee_name(call) : "(an indirect call)";
	if (const struct model *model = model_of(callee)) {
		point.may = flags_of(model->effect);
	} else if (is_instrumented_here(callee)) {
		/* The callee has its own sync points, but checks that its caller is instrumented. */
		if (is_entry_point(callee) &&
		    (cgraph_node::get(callee)->address_taken || TREE_PUBLIC(callee)))
			point.callee = gimple_call_fn(call);
	} else {
		point.may = KSAN_MAY_ANY;
		if (!callee || (TREE_PUBLIC(callee) && !is_from_kernel(callee)))
			point.callee = gimple_call_fn(call);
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

static void classify_asm(const gasm *code, struct sync_point &point)
{
	const char *text = gimple_asm_string(code);

	point.cause = "(a barrier or an atomic)";
	if (!strcmp(text, KSAN_MARK_ACQUIRE)) {
		point.may = KSAN_MAY_ACQUIRE;
	} else if (!strcmp(text, KSAN_MARK_LOCKED)) {
		point.may = KSAN_MAY_ACQUIRE;
		point.cause = name_of(TREE_VALUE(gimple_asm_input_op(code, 0)));
		if (point.cause.empty())
			point.cause = KSAN_NAMELESS_LOCK;
	} else if (!strcmp(text, KSAN_MARK_MB)) {
		point.may = KSAN_MAY_ANY;
	} else if (!strcmp(text, KSAN_MARK_RELEASE) || !strcmp(text, KSAN_MARK_WMB)) {
		point.may = KSAN_MAY_RELEASE;
	} else if (*text && (gimple_asm_volatile_p(code) || gimple_vuse(code))) {
		point.cause = "(inline assembly)";
		point.may = KSAN_MAY_ANY;
		for (unsigned int i = 0; i < gimple_asm_ninputs(code); i++)
			point.may = allowed_by(TREE_VALUE(gimple_asm_input_op(code, i)), point.may);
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

/* What a task points to may be newer than a callback that runs on it, and no flag has led there. */
static bool is_pointer_in_task(tree ref)
{
	return TREE_CODE(ref) == COMPONENT_REF && POINTER_TYPE_P(TREE_TYPE(ref)) &&
	       has_tag(TREE_TYPE(TREE_OPERAND(ref, 0)), "task_struct");
}

static void classify_assignment(gimple *stmt, struct sync_point &point)
{
	tree source = gimple_assign_rhs1(stmt);

	if (is_marked(gimple_assign_lhs(stmt)))
		point.may = KSAN_MAY_RELEASE;
	if (gimple_assign_load_p(stmt) && lockless_access(stmt, source, false) == LOCKLESS_ACQUIRE) {
		point.may |= KSAN_MAY_ACQUIRE;
		point.cause = "(a lockless read) " + name_of(source);
	} else if (is_marked(source) && !is_hooked_read(stmt)) {
		point.may |= allowed_by(source, KSAN_MAY_ACQUIRE);
		point.cause = "(a marked read) " + name_of(source);
	} else if (is_pointer_in_task(source)) {
		point.may |= KSAN_MAY_ACQUIRE;
		point.cause = "(a task's pointer) " + name_of(source);
	}
}

std::vector<sync_point> find_sync_points(void)
{
	std::vector<sync_point> syncs;

	for (gimple *stmt : statements()) {
		struct sync_point point = { stmt, 0, NULL_TREE, "" };

		if (const gcall *call = dyn_cast<const gcall *>(stmt))
			classify_call(call, point);
		else if (gimple_code(stmt) == GIMPLE_ASM && !precedes_unreachable(stmt))
			classify_asm(as_a<const gasm *>(stmt), point);
		else if (gimple_assign_single_p(stmt) && !gimple_clobber_p(stmt))
			classify_assignment(stmt, point);

		/* The model of an inlined function overrides what is found inside it. */
		if (const struct model *model = point.may ? model_around(stmt) : NULL)
			point.may = flags_of(model->effect);

		if ((point.may & KSAN_JUMP_ACQUIRES) && !stmt_ends_bb_p(stmt))
			point.may = KSAN_MAY_ACQUIRE;
		point.may &= KSAN_MAY_ANY | KSAN_MAY_OWN_CPU | KSAN_JUMP_ACQUIRES;
		if (point.may || point.callee)
			syncs.push_back(point);
	}
	return syncs;
}

static void emit_after(gimple *anchor, const struct sync_point &point, tree context)
{
	location_t location = gimple_location(point.stmt);

	if ((point.may & KSAN_MAY_ACQUIRE) && point.callee)
		emit_macro<CHECK_CALLEE>(anchor, location, context, point.callee,
					 string_address(point.cause));
	else if (point.may & KSAN_MAY_ACQUIRE)
		emit_macro<MAY_ACQUIRE>(anchor, location, context, string_address(point.cause));
	else
		emit_macro<OWN_CPU>(anchor, location, context);
}

void emit_sync_points(const std::vector<sync_point> &syncs, tree context)
{
	for (const struct sync_point &point : syncs) {
		location_t location = gimple_location(point.stmt);

		if (point.may & KSAN_MAY_RELEASE)
			emit_macro<MAY_RELEASE>(point.stmt, location);
		if (point.callee)
			emit_macro<SET_CALLEE>(point.stmt, location, context, point.callee);
		if (point.may & (KSAN_MAY_ACQUIRE | KSAN_MAY_OWN_CPU))
			for (gimple *anchor : anchors_after(point.stmt))
				emit_after(anchor, point, context);
		if (point.may & KSAN_JUMP_ACQUIRES)
			for (gimple *anchor : anchors_after(point.stmt, EDGE_FALLTHRU))
				emit_macro<MAY_ACQUIRE>(anchor, location, context, string_address(point.cause));
	}
}
