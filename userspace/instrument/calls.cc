// SPDX-License-Identifier: GPL-2.0
/* Adds hooks around modelled calls, and around the loads and stores of private flags. */

#include "calls.hh"

#include "anchors.hh"
#include "decls.hh"
#include "inline_asm.hh"
#include "locks.hh"
#include "model_hook.hh"
#include "paths.hh"
#include "privacy.hh"

/* What @call returns, whether or not the source looks at it. */
static tree result_of(gcall *call)
{
	if (!gimple_call_lhs(call)) {
		gimple_call_set_lhs(call, make_ssa_name(gimple_call_return_type(call)));
		update_stmt(call);
	}
	return gimple_call_lhs(call);
}

static tree value_of(gcall *call, int index)
{
	if (index == KSAN_ARG_RESULT)
		return result_of(call);
	if (index == KSAN_ARG_NO || (unsigned int)index >= gimple_call_num_args(call))
		return integer_zero_node;
	return gimple_call_arg(call, index);
}

/* The product of the arguments that the function's alloc_size attribute names. */
static tree allocated_size(gcall *call)
{
	tree attribute = lookup_attribute("alloc_size", TYPE_ATTRIBUTES(gimple_call_fntype(call)));
	tree size = attribute ? size_one_node : size_zero_node;

	for (tree at = attribute ? TREE_VALUE(attribute) : NULL_TREE; at; at = TREE_CHAIN(at)) {
		tree factor = value_of(call, (int)tree_to_shwi(TREE_VALUE(at)) - 1);

		size = size_binop(MULT_EXPR, size, fold_convert(sizetype, factor));
	}
	return size;
}

static tree success_of(gcall *call, enum ksan_when when)
{
	if (when == KSAN_ALWAYS)
		return boolean_true_node;

	tree result = result_of(call);
	enum tree_code test = when == KSAN_IF_NONZERO ? NE_EXPR :
			      when == KSAN_IF_ZERO ? EQ_EXPR : GE_EXPR;

	return fold_build2(test, boolean_type_node, result, build_zero_cst(TREE_TYPE(result)));
}

/*
 * A lock that has escaped, and is taken whatever happens, needs no hook afterwards:
 * a mark there has sync_points.cc raise the floor instead.
 */
static void instrument_lock(gcall *call, const struct model &model)
{
	tree lock = value_of(call, model.object);
	const bool private_lock = is_private(key_of(lock));
	const unsigned int lock_flags = lock_flags_of(call, model) |
					(private_lock ? KSAN_LOCK_PRIVATE : 0);
	const bool takes = flags_of(model.effect) & KSAN_ACQUIRES_OBJECT;
	location_t location = gimple_location(call);
	struct model_call hook = { model.effect, lock, build_int_cst(integer_type_node, lock_flags),
				   boolean_true_node, lock_name(lock) };

	if ((private_lock || is_included(key_of(lock))) && !takes)
		hook.effect |= KSAN_CALL_PRIVATE;
	if (model.when != KSAN_IF_NONZERO)
		emit_model(call, location, hook);
	if (!(flags_of(model.effect) & KSAN_AFTER))
		return;

	if (!private_lock && !(lock_flags & KSAN_LOCK_MAY_FAIL)) {
		emit_mark(anchor_after(call), location, KSAN_MARK_LOCKED, { lock });
		return;
	}
	hook.effect |= KSAN_CALL_RETURNED | (private_lock ? KSAN_CALL_PRIVATE : 0) |
		       (model.when == KSAN_IF_NONZERO ? KSAN_CALL_TRY : 0);
	hook.success = success_of(call, model.when);
	emit_model(anchor_after(call), location, hook);
}

/* Whether an allocator has returned new memory: it may return nothing, or what it was given. */
static tree has_allocated(gcall *call)
{
	const int zero_size_pointer = 16;
	tree result = fold_convert(sizetype, result_of(call));
	tree test = boolean_true_node;

	if (!POINTER_TYPE_P(gimple_call_return_type(call)))
		return fold_build2(NE_EXPR, boolean_type_node, result, size_zero_node);

	for (tree other : { size_zero_node, size_int(zero_size_pointer), gimple_call_arg(call, 0) })
		if (TREE_CODE(other) == INTEGER_CST || POINTER_TYPE_P(TREE_TYPE(other)))
			test = fold_build2(BIT_AND_EXPR, boolean_type_node, test,
					   fold_build2(NE_EXPR, boolean_type_node, result,
						       fold_convert(sizetype, other)));
	return test;
}

static tree gfp_of(gcall *call)
{
	tree parameter = TYPE_ARG_TYPES(TREE_TYPE(gimple_call_fndecl(call)));

	for (int i = 0; parameter; i++, parameter = TREE_CHAIN(parameter))
		if (is_typedef(TREE_VALUE(parameter), "gfp_t"))
			return value_of(call, i);
	return integer_minus_one_node;
}

static void instrument_sleeper(gcall *call, const struct model &sleeper)
{
	struct model_call hook = { sleeper.effect, null_pointer_node, integer_zero_node,
				   boolean_true_node, callee_name(call) };

	if (sleeper.effect == KSAN_SLEEPS_IF_GFP || sleeper.effect == KSAN_SLEEPS_AT_TIMES)
		hook.detail = gfp_of(call);
	else if (sleeper.effect == KSAN_SLEEPS_IF_NONZERO || sleeper.effect == KSAN_SLEEPS_UNLESS_BH)
		hook.detail = value_of(call, 0);

	if (flags_of(sleeper.effect) & KSAN_BEFORE)
		return emit_model(call, gimple_location(call), hook);

	hook.effect |= KSAN_CALL_RETURNED;
	hook.success = has_allocated(call);
	emit_model(anchor_after(call), gimple_location(call), hook);
}

static bool is_result_used(const gcall *call)
{
	tree result = gimple_call_lhs(call);

	return result && (TREE_CODE(result) != SSA_NAME || !has_zero_uses(result));
}

/* Argument @index in the lower half, and the next in the upper. */
static tree two_arguments(gcall *call, int index)
{
	tree upper = fold_convert(long_unsigned_type_node, value_of(call, index + 1));

	return fold_build2(BIT_IOR_EXPR, long_unsigned_type_node,
			   fold_convert(long_unsigned_type_node, value_of(call, index)),
			   fold_build2(LSHIFT_EXPR, long_unsigned_type_node, upper,
				       build_int_cst(integer_type_node, 32)));
}

static void instrument_call(gcall *call, const struct model &model)
{
	unsigned int flags = flags_of(model.effect);
	location_t location = gimple_location(call);

	if (flags & KSAN_ON_LOCK)
		return instrument_lock(call, model);
	if (((flags & KSAN_RESULT_ACQUIRES) && is_result_used(call)) ||
	    (model.effect == KSAN_WAKE_UP && waking_may_acquire()))
		emit_mark(anchor_after(call), location, KSAN_MARK_ACQUIRE);
	if (gimple_call_noreturn_p(call))
		flags &= ~KSAN_AFTER;
	if (!(flags & (KSAN_BEFORE | KSAN_AFTER)))
		return;

	struct model_call hook = { model.effect, value_of(call, model.object),
				   value_of(call, model.detail), boolean_true_node,
				   callee_name(call) };
	tree key = key_of(hook.object);

	/* What nothing here waits for has its waiter in a file that defines the same struct. */
	const bool awaited = is_acquired(key) || matches_any("complete* up", callee_name(call));

	if ((flags & KSAN_IF_PRIVATE) && !(is_private(key) && awaited)) {
		hook.effect |= KSAN_CALL_PRIVATE;
		if ((flags & KSAN_RELEASES_OBJECT) && is_included(key))
			emit_model(call, location, hook);
		if (flags & KSAN_ACQUIRES_OBJECT)
			emit_mark(anchor_after(call), location, KSAN_MARK_ACQUIRE);
		return;
	}

	if (is_private(key))
		hook.effect |= KSAN_CALL_PRIVATE;
	if (model.when == KSAN_IF_NONZERO)
		hook.effect |= KSAN_CALL_TRY;
	if (model.effect == KSAN_ALLOC && model.detail == KSAN_ARG_NO)
		hook.detail = allocated_size(call);
	if (model.effect == KSAN_NEW_WORKQUEUE)
		hook.detail = two_arguments(call, model.detail);

	if (flags & KSAN_BEFORE)
		emit_model(call, location, hook);
	if (flags & KSAN_AFTER) {
		hook.effect |= KSAN_CALL_RETURNED;
		hook.success = success_of(call, model.when);
		emit_model(anchor_after(call), location, hook);
	}
}

static void hook_flag(gimple *before, location_t location, unsigned int effect, tree ref)
{
	mark_addressable(ref);
	emit_model(before, location, { effect | KSAN_CALL_PRIVATE, build_fold_addr_expr(ref),
				       integer_zero_node, boolean_true_node, "" });
}

static bool is_private_flag(tree ref)
{
	return TREE_CODE(ref) != SSA_NAME && TREE_CODE(ref) != ADDR_EXPR &&
	       is_private(key_of(ref)) && is_acquired(key_of(ref));
}

/* Another module's function that never returns may be its wrapper of kthread_exit(). */
static bool may_end_thread(const gcall *call)
{
	tree callee = gimple_call_fndecl(call);

	return gimple_call_noreturn_p(call) && is_external(call) && !(callee && is_from_kernel(callee));
}

static void instrument_statement(gimple *stmt)
{
	location_t location = gimple_location(stmt);

	if (gcall *call = dyn_cast<gcall *>(stmt)) {
		if (const struct model *sleeper = sleeper_of(gimple_call_fndecl(call)))
			instrument_sleeper(call, *sleeper);
		if (const struct model *model = model_of(gimple_call_fndecl(call)))
			instrument_call(call, *model);
		else if (may_end_thread(call))
			emit_model(call, location, { KSAN_END_THREAD, null_pointer_node, integer_zero_node,
						     boolean_true_node, callee_name(call) });
	} else if (gimple_assign_single_p(stmt) && !gimple_clobber_p(stmt)) {
		tree source = gimple_assign_rhs1(stmt), target = gimple_assign_lhs(stmt);

		instrument_lock_store(stmt);
		if (is_private_flag(target) ||
		    (TREE_THIS_VOLATILE(target) && !is_bit_field(target) && is_included(key_of(target))))
			hook_flag(stmt, location, KSAN_STORE, target);
		if (is_private_flag(source) && is_flag_read(source))
			hook_flag(anchor_after(stmt), location, KSAN_ACQUIRE | KSAN_CALL_RETURNED,
				  source);
	}
}

void instrument_calls(void)
{
	/* A modelled function gets no hooks inside, as its callers have them. */
	if (model_of(current_function_decl))
		return;

	instrument_lock_annotations();
	for (gimple *stmt : statements())
		instrument_statement(stmt);
}
