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
static const char reclassifying[] = "lockdep_set_*class* lock_set_*class lockdep_init_map* "
				    "lockdep_unregister_key lockdep_reset_lock "
				    UNKNOWN_ANNOTATION " " MASKING_FOR_LOCKDEP;
static const char exempting[] = "*_set_novalidate_class lockdep_set_notrack_class lock_set_cmp_fn";
static const char untracking[] = "lockdep_set_notrack_class";
static const char initialising[] = "mutex_init spin_lock_init raw_spin_lock_init rwlock_init init_rwsem";
static const char nesting[] = "*lock*_nested *down*_nested *_enter_nested *_nest_lock";

static void hook(gimple *before, location_t location, enum ksan_effect effect, const char *name,
		 tree lock = null_pointer_node)
{
	emit_model(before, location, { effect, lock, integer_zero_node, boolean_true_node, name });
}

static bool function_uses(const char *patterns)
{
	return !uses_in_function(patterns).empty();
}

/* Whether @stmt may take a lock, itself or through what it calls. */
static bool may_lock(const gimple *stmt)
{
	tree callee = is_gimple_call(stmt) ? gimple_call_fndecl(stmt) : NULL_TREE;
	const struct model *model = model_of(callee);

	if (model)
		return flags_of(model->effect) & (KSAN_ACQUIRES_OBJECT | KSAN_CALLS_BACK);
	return is_gimple_call(stmt) && !gimple_call_internal_p(stmt) &&
	       !(callee && fndecl_built_in_p(callee));
}

/* Whether a line between the two is indented less than they are, as the head of another branch is. */
static bool are_in_two_branches(const macro_use &first, const macro_use &second)
{
	const std::vector<std::string> &lines = lines_of(first.file);

	for (size_t i = first.line; i + 1 < (size_t)second.line && i < lines.size(); i++)
		if (lines[i][0] != '#' && lines[i].find_first_not_of(" \t") < (size_t)first.column - 1)
			return true;
	return first.column != second.column;
}

/* Whether @annotation is for the lock of @init, which has been compiled, has run, and is still unused. */
static bool follows_at_once(const macro_use &annotation, const macro_use &init)
{
	bool compiled = false;

	if (init.first_argument != annotation.first_argument || init.line > annotation.line ||
	    are_in_two_branches(init, annotation))
		return false;

	for (const gimple *stmt : statements()) {
		const int line = LOCATION_LINE(gimple_location(stmt));

		if (line > init.line && line < annotation.line && may_lock(stmt))
			return false;
		compiled |= line == init.line && comes_from_macro(stmt, initialising);
	}
	return compiled;
}

/* Whether the current function gives such an annotation to any but a new lock. */
static bool annotates_lock_in_use(const char *patterns)
{
	for (const macro_use &annotation : uses_in_function(patterns)) {
		bool is_new = false;

		for (const macro_use &init : uses_in_function(initialising))
			is_new |= follows_at_once(annotation, init);
		if (!is_new)
			return true;
	}
	return false;
}

/* The flags of an initialiser, which say whether its function goes on to exempt a lock. */
static unsigned int exemption(void)
{
	return function_uses(exempting) ? KSAN_LOCK_NESTED : 0;
}

/* The line of the current function's last use of such a macro before @stmt, or 0. */
static int last_use_before(const gimple *stmt, const char *patterns)
{
	int last = 0;

	for (const macro_use &use : uses_in_function(patterns))
		if (use.line < LOCATION_LINE(gimple_location(stmt)))
			last = std::max(last, use.line);
	return last;
}

/* Whether the current function has a twin for kernels with lockdep, which has a nesting annotation. */
static bool has_nesting_twin(void)
{
	static const std::set<std::string> twins = stand_ins_for(nesting);

	return twins.count(function_name(cfun));
}

/* The annotation may be in a branch that is compiled only with lockdep. */
static bool stands_for_nested(const gcall *call)
{
	const int off = last_use_before(call, "lockdep_off");

	return comes_from_macro(call, nesting) || (is_beside_else(call) && function_uses(nesting)) ||
	       has_nesting_twin() || (off && off >= last_use_before(call, "lockdep_on"));
}

static bool is_nested(const gcall *call)
{
	/* The driver core exempts the locks of devices. */
	if (name_of(gimple_call_arg(call, 0)) == "device.mutex")
		return true;

	/* With lockdep, a plain mutex_lock() is mutex_lock_nested() with subclass 0. */
	if (matches_any(nesting, callee_name(call)))
		return !integer_zerop(gimple_call_arg(call, gimple_call_num_args(call) - 1));
	return stands_for_nested(call);
}

/* Without lockdep, a module's own nested form of a lock may be a call of its plain form. */
static void hook_nested_wrapper(gimple *stmt)
{
	const gcall *call = dyn_cast<const gcall *>(stmt);
	tree callee = call ? gimple_call_fndecl(call) : NULL_TREE;

	if (!callee || is_from_kernel(callee) || !may_lock(call) || gimple_call_noreturn_p(call) ||
	    !(matches_any(nesting, callee_name(call)) || stands_for_nested(call)))
		return;

	hook(stmt, gimple_location(stmt), KSAN_LOCKDEP_OFF, callee_name(call));
	hook(anchor_after(stmt), gimple_location(stmt), KSAN_LOCKDEP_ON, callee_name(call));
}

/* Lockdep's acquire and release serve too for maps that are no lock's, such as a journal commit's. */
static bool names_a_lock(const std::vector<macro_use> &uses)
{
	for (const macro_use &use : uses)
		if (!use.direct || use.first_argument[0] != '&' ||
		    matches_any("*dep_map*", use.first_argument.c_str()))
			return true;
	return false;
}

/* Code that has another task release a semaphore shows it by its lockdep annotations. */
static bool has_non_owner_release(const gcall *call, const struct model &model)
{
	static const bool annotated =
		names_a_lock(uses_in_source("rwsem_release lock_release rwsem_acquire* lock_acquire "
					    UNKNOWN_ANNOTATION));

	return (annotated && (flags_of(model.effect) & KSAN_RELEASES_OBJECT)) ||
	       comes_from_macro(call, "*_non_owner");
}

/* The offsets of the locks that a @type holds outside of arrays. */
static std::vector<HOST_WIDE_INT> locks_in(tree outermost)
{
	std::vector<HOST_WIDE_INT> offsets;

	for (std::vector<std::pair<tree, HOST_WIDE_INT>> parts = { { outermost, 0 } }; !parts.empty();) {
		const auto [type, offset] = parts.back();

		parts.pop_back();
		if (kind_of(type) != KSAN_LOCK_OTHER)
			offsets.push_back(offset);
		else if (RECORD_OR_UNION_TYPE_P(type))
			for (tree field = TYPE_FIELDS(type); field; field = DECL_CHAIN(field))
				parts.emplace_back(TREE_TYPE(field), offset + offset_of(field));
	}
	return offsets;
}

/* Whether @callee may give a new class to the locks in a @type, as initialising one again does. */
static bool may_renew(const char *callee, tree type)
{
	if (kind_of(type) != KSAN_LOCK_OTHER)
		return !matches_any("*_lock* *_unlock*", callee);
	return !TYPE_READONLY(type) &&
	       matches_any("*init* *register* *setup* *reset* *_add_one_* *_set_options", callee) &&
	       !matches_any("*deinit* *uninit* *unregister* *preset*", callee) &&
	       !matches_any("read_reg* *_read_reg* *write_reg* [gs]et_reg* *_[gs]et_reg*", callee);
}

/* Code that is given a lock may release it or take the hold over, which only a mutex would show. */
static void hook_lent_lock(gimple *stmt)
{
	const gcall *call = dyn_cast<const gcall *>(stmt);
	unsigned int i = 0;

	if (!call || !is_external(call) || model_of(gimple_call_fndecl(call)))
		return;

	for (tree at = TYPE_ARG_TYPES(gimple_call_fntype(call)); at && i < gimple_call_num_args(call);
	     at = TREE_CHAIN(at), i++) {
		if (!POINTER_TYPE_P(TREE_VALUE(at)))
			continue;

		tree type = TREE_TYPE(TREE_VALUE(at)), pointer = gimple_call_arg(call, i);

		if (kind_of(type) != KSAN_LOCK_OTHER && kind_of(type) != KSAN_LOCK_MUTEX)
			hook(stmt, gimple_location(stmt), KSAN_LEND, callee_name(call), pointer);
		if (may_renew(callee_name(call), type))
			for (HOST_WIDE_INT offset : locks_in(type))
				hook(stmt, gimple_location(stmt), KSAN_RENEW, callee_name(call),
				     fold_build_pointer_plus_hwi(pointer, offset));
	}
}

/* Without lockdep an annotation leaves no statement, so it may be before any call or return. */
static void hook_annotation(const std::vector<gimple *> &body, enum ksan_effect effect, const char *name)
{
	for (gimple *stmt : body)
		if (gimple_code(stmt) == GIMPLE_RETURN || is_gimple_call(stmt))
			hook(stmt, gimple_location(stmt), effect, name);
}

void instrument_lock_annotations(void)
{
	const bool reclassifies = annotates_lock_in_use(reclassifying) ||
				  (function_uses(TEST_FOR_LOCKDEP) && function_uses(MASKING_CALLS));
	/* A function that compares locks is set for a whole class, which other locks may be given. */
	const bool exempts = annotates_lock_in_use(exempting) ||
			     (function_uses("lock_set_cmp_fn") && function_uses("lockdep_set_class*"));
	const std::vector<gimple *> body = statements();

	for (gimple *stmt : body) {
		hook_nested_wrapper(stmt);
		hook_lent_lock(stmt);
	}
	if (names_a_lock(uses_in_function("rwsem_release " UNKNOWN_ANNOTATION)))
		hook_annotation(body, KSAN_HAND_ON_RWSEM, "rwsem_release");
	if (names_a_lock(uses_in_function("lock_release mutex_release spin_release rwlock_release")))
		hook_annotation(body, KSAN_HAND_ON, "lock_release");
	if (reclassifies)
		hook_annotation(body, KSAN_RECLASSIFY, "lockdep_set_class");
	if (exempts)
		hook_annotation(body, KSAN_EXEMPT, "lock_set_cmp_fn");
	if (function_uses(untracking))
		hook_annotation(body, KSAN_UNTRACK, untracking);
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
	if (model.when != KSAN_ALWAYS)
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
