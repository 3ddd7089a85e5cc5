// SPDX-License-Identifier: GPL-2.0
/* Derives lock flags from the source, and finds lock initialisers that are only stores. */

#include "locks.hh"

#include "anchors.hh"
#include "decls.hh"
#include "model_hook.hh"
#include "names.hh"
#include "paths.hh"
#include "source_macros.hh"

static unsigned int kind_of(tree type)
{
	static const std::pair<const char *, unsigned int> kinds[] = {
		{ "raw_spinlock", KSAN_LOCK_RAW },
		{ "spinlock", KSAN_LOCK_SPIN },
		{ "mutex", KSAN_LOCK_MUTEX },
		{ "rt_mutex_base", KSAN_LOCK_MUTEX },
		{ "rw_semaphore", KSAN_LOCK_RWSEM },
	};

	for (const auto &[tag, kind] : kinds)
		if (has_tag(type, tag))
			return kind;
	return is_typedef(type, "rwlock_t") ? KSAN_LOCK_RWLOCK : KSAN_LOCK_OTHER;
}

/* These give a lock another class, and these a rule by which any order may be safe. */
static const char reclassifying[] = "lockdep_set_*class* lock_set_*class";
static const char exempting[] = "*_set_novalidate_class lockdep_set_notrack_class lock_set_cmp_fn";

static std::string member_name(tree lock)
{
	const std::string name = name_of(lock);

	return name.substr(name.rfind('.') + 1);
}

/* Whether this file exempts a lock of that name. The driver core does so for those of devices. */
static bool is_exempt(tree lock)
{
	static const std::set<std::string> names = members_given_to(exempting);

	return names.count(member_name(lock)) || name_of(lock) == "device.mutex";
}

/* Whether the current function may take @lock under more than one class. */
static bool is_reclassified(tree lock)
{
	static const std::set<std::string> names = members_given_to(reclassifying);

	return names.count(member_name(lock)) && function_uses_macro(reclassifying);
}

/* Whether the current function does so to a lock that it has not just initialised. */
static bool reclassifies_lock_in_use(void)
{
	const std::set<std::string> locks = arguments_in_function(reclassifying);

	for (const std::string &lock : locks)
		if (!arguments_in_function("mutex_init* *spin_lock_init rwlock_init init_rwsem").count(lock))
			return true;
	return false;
}

static bool is_nested(const gcall *call, const struct model &model)
{
	tree last = gimple_call_arg(call, gimple_call_num_args(call) - 1);

	if (is_exempt(gimple_call_arg(call, 0)) ||
	    (model.effect != KSAN_INIT_LOCK && is_reclassified(gimple_call_arg(call, 0))))
		return true;

	/* With lockdep, a plain mutex_lock() is mutex_lock_nested() with subclass 0. */
	if (matches_any("*_nested *_nest_lock", callee_name(call)))
		return !integer_zerop(last);
	return comes_from_macro(call, "*_nested *_nest_lock");
}

/* Code that has another task release a semaphore shows it by its lockdep annotations. */
static const char handing_on[] = "rwsem_release lock_release";

static bool has_non_owner_release(const gcall *call, const struct model &model)
{
	static const bool annotated = source_uses_macro(handing_on) ||
				      source_uses_macro("rwsem_acquire* lock_acquire");

	return (annotated && (flags_of(model.effect) & KSAN_RELEASES_OBJECT)) ||
	       comes_from_macro(call, "*_non_owner");
}

/* Without lockdep an annotation leaves no statement, so it may be before any call or return. */
static void hook_annotation(enum ksan_effect effect, const char *name)
{
	for (gimple *stmt : statements())
		if (gimple_code(stmt) == GIMPLE_RETURN || is_gimple_call(stmt))
			emit_model(stmt, gimple_location(stmt),
				   { effect, null_pointer_node, integer_zero_node, boolean_true_node, name });
}

static void hook_initialiser(gimple *before, tree lock, unsigned int flags, const std::string &name)
{
	emit_model(before, gimple_location(before),
		   { KSAN_INIT_LOCK, lock, build_int_cst(integer_type_node, flags), boolean_true_node, name });
}

/* A helper that exempts its parameter may be given a lock of any name. */
static void hook_exempted_parameter(tree parameter)
{
	tree type = TREE_TYPE(parameter);

	if (!POINTER_TYPE_P(type) || TREE_CODE(TREE_TYPE(type)) != RECORD_TYPE ||
	    !kind_of(TREE_TYPE(type)) || !is_gimple_reg(parameter) || !DECL_NAME(parameter) ||
	    !arguments_in_function(exempting).count(IDENTIFIER_POINTER(DECL_NAME(parameter))))
		return;

	for (gimple *stmt : statements())
		if (gimple_code(stmt) == GIMPLE_RETURN)
			hook_initialiser(stmt, get_or_create_ssa_default_def(cfun, parameter),
					 kind_of(TREE_TYPE(type)) | KSAN_LOCK_NESTED, "");
}

void instrument_lock_annotations(void)
{
	for (tree parameter = DECL_ARGUMENTS(current_function_decl); parameter;
	     parameter = DECL_CHAIN(parameter))
		hook_exempted_parameter(parameter);
	if (function_uses_macro(handing_on))
		hook_annotation(KSAN_HAND_ON, "rwsem_release");
	if (reclassifies_lock_in_use())
		hook_annotation(KSAN_RECLASSIFY, "lockdep_set_class");
}

unsigned int lock_flags_of(const gcall *call, const struct model &model)
{
	tree parameter = TREE_VALUE(TYPE_ARG_TYPES(TREE_TYPE(gimple_call_fndecl(call))));
	unsigned int flags = kind_of(TREE_TYPE(parameter));

	if (flags == KSAN_LOCK_RWSEM && has_non_owner_release(call, model))
		flags |= KSAN_LOCK_NON_OWNER;
	if (matches_any("*_irq *_irqsave* *_irq_disable", callee_name(call)))
		flags |= KSAN_LOCK_MASKS_IRQ;
	if (matches_any("*_bh", callee_name(call)))
		flags |= KSAN_LOCK_MASKS_BH;
	if (is_nested(call, model))
		flags |= KSAN_LOCK_NESTED;
	if (model.when != KSAN_ALWAYS || model.effect == KSAN_DOWNGRADE)
		flags |= KSAN_LOCK_MAY_FAIL;
	return flags;
}

void instrument_lock_store(gimple *store)
{
	tree lock = NULL_TREE, base = get_base_address(gimple_assign_lhs(store));

	/* Find the outermost lock, as a spinlock contains a raw one. */
	for (tree part = gimple_assign_lhs(store);; part = TREE_OPERAND(part, 0)) {
		if (TREE_CODE(TREE_TYPE(part)) == RECORD_TYPE && kind_of(TREE_TYPE(part)))
			lock = part;
		if (!handled_component_p(part))
			break;
	}

	/* The compiler may build the value in a temporary first. */
	if (!lock || (DECL_P(base) && DECL_ARTIFICIAL(base)) ||
	    !comes_from_macro(store, "spin_lock_init raw_spin_lock_init rwlock_init"))
		return;

	mark_addressable(lock);
	hook_initialiser(store, build_fold_addr_expr(lock),
			 kind_of(TREE_TYPE(lock)) | (is_exempt(lock) ? KSAN_LOCK_NESTED : 0), lock_name(lock));
}
