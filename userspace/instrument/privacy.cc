// SPDX-License-Identifier: GPL-2.0
/* The escape analysis of a whole source file, which decides what is private. */

#include "privacy.hh"

#include "aliases.hh"
#include "arch.hh"
#include "decls.hh"
#include "models.hh"
#include "names.hh"

/* The keys that something acquires, by DECL_UID. */
static std::set<unsigned int> acquired;

/* Each argument, with the parameter of a helper that it is passed to. */
static key_pairs passed_keys;

/* The offset and size of each member that is acquired. Another struct may lie over it. */
static std::set<std::pair<HOST_WIDE_INT, HOST_WIDE_INT>> acquired_places;

/* Something synchronises on a pointer of no type, which may be any struct's first member. */
static bool first_members_escaped;

/* It does so at an offset from such a pointer, which may lead to any member. */
static bool all_members_escaped;

/* The file itself takes the lock of some wait queue. */
static bool locks_wait_queue;

static void note_acquired(tree key)
{
	acquired.insert(DECL_UID(key));
	if (TREE_CODE(key) == FIELD_DECL)
		acquired_places.emplace(offset_of(key), int_size_in_bytes(TREE_TYPE(key)));
}

bool is_flag_read(tree ref)
{
	return TREE_THIS_VOLATILE(ref) && VAR_P(root_of(ref));
}

static bool is_memory(tree expr)
{
	return REFERENCE_CLASS_P(expr) || (VAR_P(expr) && !is_gimple_reg(expr));
}

/* ksan.ko knows a flag by its address, so a marked access to only a part of it is an escape. */
static void visit_access(tree ref, bool write)
{
	tree key = key_of(ref);

	if (!key) {
		/* Folding has lost which member this is, so all of them escape. */
		if (TREE_THIS_VOLATILE(ref) && VAR_P(root_of(ref)))
			escape_members(TREE_TYPE(root_of(ref)));
		else if (TREE_THIS_VOLATILE(ref) && write && own_struct_behind(ref))
			escape_words(own_struct_behind(ref));
		return;
	}
	if (TREE_THIS_VOLATILE(ref))
		visit_overlay(ref);

	bool whole = TREE_CODE(key) != PARM_DECL &&
		     operand_equal_p(TYPE_SIZE(TREE_TYPE(ref)),
				     TYPE_SIZE(strip_array_types(TREE_TYPE(key))));

	if (!is_instrumented(current_function_decl) || (write && is_bit_field(ref)) ||
	    arch_is_this_cpu(TREE_TYPE(ref)) ||
	    (TREE_THIS_VOLATILE(ref) && !whole))
		escape_key(key);
	else if (!write && is_flag_read(ref))
		note_acquired(key);
}

static bool has_offset(tree pointer)
{
	for (; pointer; pointer = inside_of(pointer))
		if (TREE_CODE(pointer) == SSA_NAME && is_gimple_assign(SSA_NAME_DEF_STMT(pointer)) &&
		    gimple_assign_rhs_code(SSA_NAME_DEF_STMT(pointer)) == POINTER_PLUS_EXPR)
			return true;
	return false;
}

static bool is_in_wait_queue(tree object)
{
	for (; object; object = inside_of(object))
		if (has_tag(TREE_TYPE(object), "wait_queue_head") ||
		    has_tag(TREE_TYPE(object), "swait_queue_head"))
			return true;
	return false;
}

static void visit_object(tree object, const struct model &model)
{
	tree key = key_of(object), root = TREE_TYPE(root_of(object));
	bool untyped = !POINTER_TYPE_P(root) || VOID_TYPE_P(TREE_TYPE(root));

	if (key && (flags_of(model.effect) & KSAN_ACQUIRES_OBJECT))
		note_acquired(key);
	if (flags_of(model.effect) & (KSAN_ACQUIRES_OBJECT | KSAN_RELEASES_OBJECT | KSAN_CALLS_BACK))
		visit_overlay(object);

	if (model.effect == KSAN_LOCK && is_in_wait_queue(object))
		locks_wait_queue = true;

	/* A bit operation works on a long, so it and a narrower access would use two clocks. */
	if (key && (flags_of(model.effect) & KSAN_IF_PRIVATE) && model.detail != KSAN_ARG_NO &&
	    int_size_in_bytes(strip_array_types(TREE_TYPE(key))) != int_size_in_bytes(long_integer_type_node))
		escape_key(key);

	/* These two show in a state word that their callback has ended, with no release on that word. */
	if (key && (flags_of(model.effect) & KSAN_IF_PRIVATE) &&
	    (has_tag(strip_array_types(TREE_TYPE(key)), "tasklet_struct") ||
	     has_tag(strip_array_types(TREE_TYPE(key)), "irq_work")))
		escape_key(key);

	/* The timer of a delayed work item starts that item, under another address. */
	if (key && model.effect == KSAN_ARM_TIMER &&
	    has_tag(strip_array_types(TREE_TYPE(key)), "delayed_work"))
		escape_key(key);

	/* From its parameter, a callback can reach the rest of what it is part of. */
	if (key && (flags_of(model.effect) & KSAN_CALLS_BACK) &&
	    !is_deferred_work(strip_array_types(TREE_TYPE(key))))
		escape_key(key);

	if (!key && (flags_of(model.effect) & KSAN_RELEASES_OBJECT) && TREE_CODE(object) == SSA_NAME &&
	    untyped && name_of(object).empty() && !is_from_kernel(current_function_decl)) {
		first_members_escaped = true;
		all_members_escaped |= has_offset(object);
	}
}

static void lose(tree value)
{
	visit_header(value);
	escape(value);
}

/* A pointer that may be to either of two structs has the type of at most one. */
static void visit_choice(gphi *phi)
{
	tree type = TREE_TYPE(gimple_phi_result(phi));

	for (unsigned int i = 0; i < gimple_phi_num_args(phi); i++) {
		if (POINTER_TYPE_P(type) && !points_to_own_struct(type))
			visit_untyped(gimple_phi_arg_def(phi, i));
		visit_conversion(TREE_TYPE(gimple_phi_arg_def(phi, i)), type);
		escape(gimple_phi_arg_def(phi, i));
	}
}

/* Links @argument to a helper's @parameter. False if it cannot be followed there. */
static bool pass_to_helper(tree argument, tree parameter)
{
	if (!is_own_parameter(parameter))
		return false;

	if (!key_of(argument) || !is_instrumented(current_function_decl)) {
		escape_key(parameter);
		return false;
	}
	passed_keys.emplace_back(key_of(argument), parameter);
	return true;
}

/* A try_cmpxchg() uses its old value after the hook of its release, which so does not order that. */
static bool has_shared_old_value(const gcall *call)
{
	if (!matches_any("*try_cmpxchg*", callee_name(call)))
		return false;

	tree old = root_of(gimple_call_arg(call, 1));

	return !auto_var_p(old) || AGGREGATE_TYPE_P(TREE_TYPE(old));
}

static void visit_call(const gcall *call)
{
	tree formal = gimple_call_fndecl(call) ? DECL_ARGUMENTS(gimple_call_fndecl(call)) : NULL_TREE;
	const struct model *model = model_of(gimple_call_fndecl(call));
	tree parameters = gimple_call_fntype(call) ? TYPE_ARG_TYPES(gimple_call_fntype(call)) :
						     NULL_TREE;

	visit_result(call);
	if (gimple_call_lhs(call) && is_memory(gimple_call_lhs(call)))
		escape(gimple_call_lhs(call));
	if (matches_any("*memcpy* *memmove*", callee_name(call)) && gimple_call_num_args(call) > 1)
		visit_holder(gimple_call_arg(call, 1));
	if (gimple_call_builtin_p(call, BUILT_IN_CONSTANT_P) ||
	    (model && (model->effect == KSAN_PURE || model->effect == KSAN_PASS)))
		return;

	for (unsigned int i = 0; i < gimple_call_num_args(call); i++) {
		tree argument = gimple_call_arg(call, i);

		visit_cast(argument, parameters ? TREE_VALUE(parameters) : NULL_TREE);
		if (!model || model->effect == KSAN_ASYNC || has_foreign_callback(call))
			visit_buffer(call, argument, parameters ? TREE_VALUE(parameters) : NULL_TREE);
		parameters = parameters ? TREE_CHAIN(parameters) : NULL_TREE;

		if (model && model->object == (int)i && is_instrumented(current_function_decl) &&
		    !has_shared_old_value(call))
			visit_object(argument, *model);
		else if (!pass_to_helper(argument, formal))
			lose(argument);
		formal = formal ? DECL_CHAIN(formal) : NULL_TREE;
	}
}

static void visit_return(tree value)
{
	tree type = TREE_TYPE(TREE_TYPE(current_function_decl));

	visit_conversion(TREE_TYPE(value), type);
	if (is_untyped(type))
		visit_untyped(value);
}

static void visit(gimple *stmt)
{
	if (is_gimple_debug(stmt))
		return;

	for (unsigned int i = 0; i < gimple_num_ops(stmt); i++)
		walk_tree(gimple_op_ptr(stmt, i), visit_member, NULL, NULL);
	if (is_gimple_assign(stmt))
		visit_assignment(stmt);
	if (gimple_code(stmt) == GIMPLE_RETURN && gimple_return_retval(as_a<greturn *>(stmt)))
		visit_return(gimple_return_retval(as_a<greturn *>(stmt)));

	if (gimple_code(stmt) == GIMPLE_COND || pointer_source(stmt) ||
	    (is_gimple_assign(stmt) &&
	     TREE_CODE_CLASS(gimple_assign_rhs_code(stmt)) == tcc_comparison))
		return;

	if (const gcall *call = dyn_cast<const gcall *>(stmt)) {
		visit_call(call);
		return;
	}

	for (unsigned int i = 0; i < gimple_num_ops(stmt); i++) {
		tree operand = gimple_op(stmt, i);

		if (operand && TREE_CODE(operand) == TREE_LIST)
			escape(TREE_VALUE(operand));
		else if (operand && is_gimple_assign(stmt) && is_memory(operand))
			visit_access(operand, i == 0);
		else if (operand)
			lose(operand);
	}
}

static void visit_function(void)
{
	basic_block block;

	FOR_EACH_BB_FN(block, cfun) {
		for (gphi_iterator at = gsi_start_phis(block); !gsi_end_p(at); gsi_next(&at))
			visit_choice(at.phi());
		for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at))
			visit(gsi_stmt(at));
	}
}

static tree visit_address(tree *expr, int *, void *)
{
	if (TREE_CODE(*expr) == ADDR_EXPR)
		lose(*expr);
	return NULL_TREE;
}

/* The kernel's initialisers make a key's object point to itself. Any other address escapes. */
static void visit_initializer(tree variable)
{
	std::vector<std::pair<constructor_elt, tree>> parts = {
		{ { NULL_TREE, DECL_INITIAL(variable) }, variable }
	};

	while (!parts.empty()) {
		auto [part, key] = parts.back();
		const bool is_member = part.index && TREE_CODE(part.index) == FIELD_DECL;
		tree type = TREE_TYPE(is_member ? part.index : part.value);

		parts.pop_back();
		STRIP_NOPS(part.value);
		if (is_member && is_own_struct(DECL_CONTEXT(part.index)))
			key = part.index;
		if (is_untyped(type) ||
		    (POINTER_TYPE_P(type) && !points_to_own_struct(type) && !key_of(part.value)))
			visit_untyped(part.value);

		if (TREE_CODE(part.value) == CONSTRUCTOR)
			for (unsigned int i = 0; i < CONSTRUCTOR_NELTS(part.value); i++)
				parts.emplace_back(*CONSTRUCTOR_ELT(part.value, i), key);
		else if (root_of(part.value) != variable || key_of(part.value) != key || !is_member ||
			 !is_from_kernel(part.index))
			walk_tree(&part.value, visit_address, NULL, NULL);
	}
}

static void propagate_through_pairs(const key_pairs &pairs)
{
	for (bool changed = true; changed;) {
		changed = false;
		for (const auto &[one, other] : pairs) {
			if (!is_private(one) || !is_private(other))
				changed |= escape_key(one) || escape_key(other);
			if (is_acquired(one) || is_acquired(other))
				changed |= acquired.insert(DECL_UID(one)).second ||
					   acquired.insert(DECL_UID(other)).second;
		}
	}
}

void analyse_privacy(void)
{
	cgraph_node *function;
	varpool_node *variable;

	FOR_EACH_FUNCTION(function)
		if (function->address_taken)
			disable_model(function->decl);

	FOR_EACH_VARIABLE(variable)
		if (DECL_INITIAL(variable->decl))
			visit_initializer(variable->decl);

	FOR_EACH_FUNCTION_WITH_GIMPLE_BODY(function) {
		push_cfun(function->get_fun());
		visit_function();
		pop_cfun();
	}
	escape_lent_structs();
	for (const auto &pair : overlaid_members())
		passed_keys.push_back(pair);
	propagate_through_pairs(passed_keys);
	passed_keys.clear();
}

/*
 * Whether @type is a subsystem's struct that only contains locks or flags. The subsystem may have
 * allocated the whole object, and then knows its part without ever being told.
 */
static bool is_container(tree type)
{
	type = strip_array_types(type);
	if (TREE_CODE(type) != RECORD_TYPE || is_own_struct(type) || is_deferred_work(type) ||
	    is_typedef(type, "atomic*_t rwlock_t seqlock_t"))
		return false;

	for (const char *tag : { "spinlock", "raw_spinlock", "mutex", "rw_semaphore", "semaphore",
				 "completion", "refcount_struct", "kref" })
		if (has_tag(type, tag))
			return false;
	return true;
}

bool is_included(tree key)
{
	return key && TREE_CODE(key) == FIELD_DECL && DECL_SOURCE_FILE(key) &&
	       strcmp(DECL_SOURCE_FILE(key), main_input_filename) != 0;
}

bool is_private(tree key)
{
	if (is_included(key))
		return false;
	if (key && TREE_CODE(key) == FIELD_DECL && is_container(TREE_TYPE(key)))
		return false;
	if (key && TREE_CODE(key) == FIELD_DECL &&
	    (all_members_escaped || (first_members_escaped && !offset_of(key))))
		return false;
	return key && !has_escaped(key);
}

bool waking_may_acquire(void)
{
	return locks_wait_queue;
}

bool is_acquired(tree key)
{
	if (key && TREE_CODE(key) == FIELD_DECL &&
	    acquired_places.count({ offset_of(key), int_size_in_bytes(TREE_TYPE(key)) }))
		return true;
	return key && acquired.count(DECL_UID(key));
}
