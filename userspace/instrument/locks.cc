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

/* These give a lock another class, or another rule for its class, which may make an order safe. */
static const char reclassifying[] = "lockdep_set_*class* lock_set_*class lock_set_cmp_fn";

static bool is_named_in_reclassifying(const std::string &name)
{
	static const std::set<std::string> words = words_beside_macros(reclassifying);

	return words.count(name);
}

/* The driver core tells lockdep not to check the order of devices' locks. */
static bool is_reclassified(tree lock)
{
	const std::string name = name_of(lock);

	return name == "device.mutex" || is_named_in_reclassifying(name.substr(name.rfind('.') + 1));
}

/* A function that does so to a parameter may be called for a lock of any name, from any file. */
static void instrument_reclassifying(gimple *exit)
{
	for (tree parameter = DECL_ARGUMENTS(current_function_decl); parameter;
	     parameter = DECL_CHAIN(parameter)) {
		tree type = TREE_TYPE(parameter);

		if (POINTER_TYPE_P(type) && TREE_CODE(TREE_TYPE(type)) == RECORD_TYPE &&
		    COMPLETE_TYPE_P(TREE_TYPE(type)) && is_gimple_reg(parameter) && DECL_NAME(parameter) &&
		    is_named_in_reclassifying(IDENTIFIER_POINTER(DECL_NAME(parameter))))
			emit_model(exit, gimple_location(exit),
				   { KSAN_RECLASSIFY, get_or_create_ssa_default_def(cfun, parameter),
				     TYPE_SIZE_UNIT(TREE_TYPE(type)), boolean_true_node,
				     "lockdep_set_class" });
	}
}

static bool is_nested(const gcall *call)
{
	tree last = gimple_call_arg(call, gimple_call_num_args(call) - 1);

	if (is_reclassified(gimple_call_arg(call, 0)))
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
void instrument_lock_annotations(void)
{
	const bool hands_on = function_uses_macro(handing_on);
	const bool reclassifies = function_uses_macro(reclassifying);

	for (gimple *stmt : statements()) {
		const bool returns = gimple_code(stmt) == GIMPLE_RETURN;

		if (hands_on && (returns || is_gimple_call(stmt)))
			emit_model(stmt, gimple_location(stmt),
				   { KSAN_HAND_ON, null_pointer_node, integer_zero_node,
				     boolean_true_node, "rwsem_release" });
		if (reclassifies && returns)
			instrument_reclassifying(stmt);
	}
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
	if (is_nested(call))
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

	const unsigned int flags = kind_of(TREE_TYPE(lock)) | (is_reclassified(lock) ? KSAN_LOCK_NESTED : 0);

	mark_addressable(lock);
	emit_model(store, gimple_location(store),
		   { KSAN_INIT_LOCK, build_fold_addr_expr(lock),
		     build_int_cst(integer_type_node, flags), boolean_true_node,
		     lock_name(lock) });
}
