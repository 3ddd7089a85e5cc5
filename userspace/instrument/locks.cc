// SPDX-License-Identifier: GPL-2.0
/* What the source says of how a lock is used. */

#include "locks.hh"

#include "emit.hh"
#include "macros.hh"
#include "paths.hh"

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

static bool is_nested(const gcall *call)
{
	tree last = gimple_call_arg(call, gimple_call_num_args(call) - 1);

	/* With lockdep, a plain mutex_lock() is one of these with subclass 0. */
	if (matches_any("*_nested *_nest_lock", callee_name(call)))
		return !integer_zerop(last);
	return comes_from_macro(call, "*_nested *_nest_lock");
}

/* To hand a semaphore to another task, code tells lockdep that it has let it go. */
static bool is_handed(const gcall *call)
{
	static const bool annotated = source_uses_macro("rwsem_release rwsem_acquire*");

	return annotated || comes_from_macro(call, "*_non_owner");
}

unsigned int how_of(const gcall *call, const struct model &model)
{
	tree parameter = TREE_VALUE(TYPE_ARG_TYPES(TREE_TYPE(gimple_call_fndecl(call))));
	unsigned int how = kind_of(TREE_TYPE(parameter));

	if (how == KSAN_LOCK_RWSEM && is_handed(call))
		how |= KSAN_LOCK_NON_OWNER;
	if (matches_any("*_irq *_irqsave*", callee_name(call)))
		how |= KSAN_LOCK_MASKS_IRQ;
	if (matches_any("*_bh", callee_name(call)))
		how |= KSAN_LOCK_MASKS_BH;
	if (is_nested(call))
		how |= KSAN_LOCK_NESTED;
	if (model.when != KSAN_ALWAYS || model.effect == KSAN_DOWNGRADE)
		how |= KSAN_LOCK_MAY_FAIL;
	return how;
}

void instrument_lock_store(gimple *store)
{
	tree lock = NULL_TREE, base = get_base_address(gimple_assign_lhs(store));

	/* A spinlock holds a raw one. */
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
		     build_int_cst(integer_type_node, kind_of(TREE_TYPE(lock))), boolean_true_node,
		     lock_name(lock) });
}
