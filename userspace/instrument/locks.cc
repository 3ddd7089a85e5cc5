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

/* The annotations that give a lock another class, and those by which any order may be safe. */
static const char reclassifying[] = "lockdep_set_*class* lock_set_*class lockdep_init_map*";
static const char exempting[] = "*_set_novalidate_class lockdep_set_notrack_class lock_set_cmp_fn";

/*
 * Whether the current function gives such an annotation to any but a new lock, or gives two. An
 * initialiser that is indented otherwise may not have run.
 */
static bool annotates_lock_in_use(const char *patterns)
{
	static const char initialising[] = "mutex_init spin_lock_init raw_spin_lock_init rwlock_init "
					   "init_rwsem";
	const macro_arguments locks = arguments_in_function(patterns);

	for (const auto &lock : locks)
		if (locks.count(lock) > arguments_in_function(initialising).count(lock))
			return true;
	return false;
}

/* The flags of an initialiser, which say whether its function goes on to exempt a lock. */
static unsigned int exemption(void)
{
	return arguments_in_function(exempting).empty() ? 0 : KSAN_LOCK_NESTED;
}

static bool is_nested(const gcall *call)
{
	static const char nesting[] = "*_nested *_nest_lock";
	tree last = gimple_call_arg(call, gimple_call_num_args(call) - 1);

	/* The driver core exempts the locks of devices. */
	if (name_of(gimple_call_arg(call, 0)) == "device.mutex")
		return true;

	/* The annotation may be in the branch that is compiled only with lockdep. */
	if (!arguments_in_function(nesting).empty() && is_beside_else(call))
		return true;

	/* With lockdep, a plain mutex_lock() is mutex_lock_nested() with subclass 0. */
	if (matches_any(nesting, callee_name(call)))
		return !integer_zerop(last);
	return comes_from_macro(call, nesting);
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

void instrument_lock_annotations(void)
{
	if (!arguments_in_function(handing_on).empty())
		hook_annotation(KSAN_HAND_ON, "rwsem_release");
	if (annotates_lock_in_use(reclassifying))
		hook_annotation(KSAN_RECLASSIFY, "lockdep_set_class");
	if (annotates_lock_in_use(exempting))
		hook_annotation(KSAN_EXEMPT, "lock_set_cmp_fn");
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
	if (model.effect == KSAN_INIT_LOCK)
		flags |= exemption();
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

	mark_addressable(lock);
	emit_model(store, gimple_location(store),
		   { KSAN_INIT_LOCK, build_fold_addr_expr(lock),
		     build_int_cst(integer_type_node, kind_of(TREE_TYPE(lock)) | exemption()),
		     boolean_true_node, lock_name(lock) });
}
