// SPDX-License-Identifier: GPL-2.0
/* The escape analysis of a whole source file, which decides what is private. */

#include "privacy.hh"

#include "arch.hh"
#include "decls.hh"
#include "models.hh"
#include "names.hh"

/* Sets of keys, by DECL_UID. */
static std::set<unsigned int> escaped, acquired;

/* The functions whose first parameter escapes, by DECL_UID. */
static std::set<unsigned int> with_escaping_parameter;

/* Keys for one object, as an argument and a helper's parameter are. If either escapes, both do. */
static std::vector<std::pair<tree, tree>> passed_keys;

/* The offset and size of each member that is acquired. Another struct may lie over it. */
static std::set<std::pair<HOST_WIDE_INT, HOST_WIDE_INT>> acquired_places;

/* The structs of this file that are reached through a pointer of no type, by TYPE_UID. */
static std::map<unsigned int, tree> untyped_structs;

/* Something synchronises on a pointer of no type, which may be any struct's first member. */
static bool first_members_escaped;

/* It does so at an offset from such a pointer, which may lead to any member. */
static bool all_members_escaped;

static bool is_own(tree type, enum tree_code code)
{
	type = strip_array_types(type);
	if (TREE_CODE(type) != code || !TYPE_FIELDS(type))
		return false;

	const char *file = DECL_SOURCE_FILE(TYPE_FIELDS(type));

	return file && !strcmp(file, main_input_filename);
}

static bool is_own_struct(tree type)
{
	return is_own(type, RECORD_TYPE);
}

static bool is_own_variable(tree decl)
{
	return VAR_P(decl) && TREE_STATIC(decl) && !TREE_PUBLIC(decl) && !DECL_PRESERVE_P(decl);
}

/* Whether @decl is a parameter, such as a lock, of a helper that only this file can call. */
static bool is_own_parameter(tree decl)
{
	if (!decl || TREE_CODE(decl) != PARM_DECL || !POINTER_TYPE_P(TREE_TYPE(decl)) ||
	    !is_gimple_reg(decl))
		return false;

	tree function = DECL_CONTEXT(decl), object = TREE_TYPE(TREE_TYPE(decl));
	cgraph_node *node = cgraph_node::get(function);

	return TREE_CODE(object) == RECORD_TYPE && !is_own_struct(object) && node &&
	       node->has_gimple_body_p() && !TREE_PUBLIC(function) && !DECL_PRESERVE_P(function) &&
	       !node->address_taken && !node->has_aliases_p() && !model_of(function);
}

/* What @stmt makes its result of, if that still points into the same object. */
static tree pointer_source(const gimple *stmt)
{
	if (const gcall *call = dyn_cast<const gcall *>(stmt))
		return passed_object(call);
	if (!is_gimple_assign(stmt) || TREE_CODE(gimple_assign_lhs(stmt)) != SSA_NAME)
		return NULL_TREE;

	enum tree_code code = gimple_assign_rhs_code(stmt);

	if (code == ADDR_EXPR || code == SSA_NAME || code == POINTER_PLUS_EXPR ||
	    CONVERT_EXPR_CODE_P(code))
		return gimple_assign_rhs1(stmt);
	return NULL_TREE;
}

/* What @expr is a part of, or was computed from; NULL if there is no such thing. */
static tree inside_of(tree expr)
{
	if (TREE_CODE(expr) == SSA_NAME)
		return pointer_source(SSA_NAME_DEF_STMT(expr));
	return TREE_CODE(expr) == ADDR_EXPR || REFERENCE_CLASS_P(expr) ? TREE_OPERAND(expr, 0) :
									 NULL_TREE;
}

tree key_of(tree expr)
{
	while (expr) {
		tree decl = NULL_TREE;

		if (TREE_CODE(expr) == COMPONENT_REF &&
		    is_own_struct(TREE_TYPE(TREE_OPERAND(expr, 0))))
			decl = TREE_OPERAND(expr, 1);
		else if (is_own_variable(expr))
			decl = expr;
		if (decl)
			return is_own_struct(TREE_TYPE(decl)) ? NULL_TREE : decl;

		if (TREE_CODE(expr) == SSA_NAME && SSA_NAME_IS_DEFAULT_DEF(expr))
			return is_own_parameter(SSA_NAME_VAR(expr)) ? SSA_NAME_VAR(expr) : NULL_TREE;
		expr = inside_of(expr);
	}
	return NULL_TREE;
}

/* The object that @expr is or points to, with no regard to members. */
static tree root_of(tree expr)
{
	while (tree next = inside_of(expr))
		expr = next;
	return expr;
}

/* The members of @outermost, and theirs, as far as this file defines them. */
static std::vector<tree> members_of(tree outermost)
{
	std::vector<tree> types = { outermost }, members;

	while (!types.empty()) {
		tree type = strip_array_types(types.back());

		types.pop_back();
		if (!is_own_struct(type) && !is_own(type, UNION_TYPE))
			continue;
		for (tree field = TYPE_FIELDS(type); field; field = DECL_CHAIN(field)) {
			members.push_back(field);
			types.push_back(TREE_TYPE(field));
		}
	}
	return members;
}

static void escape_members(tree type)
{
	for (tree member : members_of(type))
		escaped.insert(DECL_UID(member));
}

/* A device or a process can write a word of memory, but does not take locks or queue work. */
static void escape_words(tree type)
{
	for (tree member : members_of(type)) {
		tree element = strip_array_types(TREE_TYPE(member));

		if (!AGGREGATE_TYPE_P(element) || is_typedef(element, "atomic*_t"))
			escaped.insert(DECL_UID(member));
	}
}

/* Code that does not know a struct can still use a pointer to it as one to its first member. */
static void escape_first_members(tree type)
{
	while (is_own_struct(type)) {
		tree first = TYPE_FIELDS(strip_array_types(type));

		escaped.insert(DECL_UID(first));
		type = TREE_TYPE(first);
	}
}

static bool points_to_own_struct(tree type)
{
	return POINTER_TYPE_P(type) && is_own_struct(TREE_TYPE(type));
}

/* The struct of this file that @expr is, is part of or points into; or NULL. */
static tree own_struct_behind(tree expr)
{
	tree found = NULL_TREE, root = expr;
	imm_use_iterator uses;
	use_operand_p use;

	for (; expr; expr = inside_of(expr)) {
		root = expr;
		if (VAR_P(expr) && is_own_struct(TREE_TYPE(expr)))
			found = TREE_TYPE(expr);
		else if (TREE_CODE(expr) == SSA_NAME && points_to_own_struct(TREE_TYPE(expr)))
			found = TREE_TYPE(TREE_TYPE(expr));
	}
	if (found || TREE_CODE(root) != SSA_NAME)
		return found;

	/* A pointer may be loaded straight into a void *. */
	if (gimple_assign_load_p(SSA_NAME_DEF_STMT(root)) &&
	    points_to_own_struct(TREE_TYPE(gimple_assign_rhs1(SSA_NAME_DEF_STMT(root)))))
		return TREE_TYPE(TREE_TYPE(gimple_assign_rhs1(SSA_NAME_DEF_STMT(root))));

	/* What an allocator returns has no type until it is assigned. */
	FOR_EACH_IMM_USE_FAST(use, uses, root) {
		const gimple *user = USE_STMT(use);

		if (gimple_assign_single_p(user) && gimple_assign_rhs1(user) == root &&
		    points_to_own_struct(TREE_TYPE(gimple_assign_lhs(user))))
			found = TREE_TYPE(TREE_TYPE(gimple_assign_lhs(user)));
	}
	return found;
}

static bool has_member(tree type, tree member)
{
	for (tree other : members_of(type))
		if (other == member)
			return true;
	return false;
}

static void note_acquired(tree key)
{
	acquired.insert(DECL_UID(key));
	if (TREE_CODE(key) == FIELD_DECL)
		acquired_places.emplace(int_byte_position(key), int_size_in_bytes(TREE_TYPE(key)));
}

static bool is_first_parameter(tree value)
{
	return TREE_CODE(value) == SSA_NAME && SSA_NAME_IS_DEFAULT_DEF(value) &&
	       SSA_NAME_VAR(value) == DECL_ARGUMENTS(current_function_decl);
}

static void escape(tree expr)
{
	if (tree key = key_of(expr))
		escaped.insert(DECL_UID(key));
	else if (cfun && TREE_CODE(expr) == SSA_NAME && is_first_parameter(root_of(expr)) &&
		 !points_to_own_struct(TREE_TYPE(expr)))
		with_escaping_parameter.insert(DECL_UID(current_function_decl));
}

/* The members of a union, as of a struct_group(), are second names of each other. */
static tree visit_union(tree *expr, int *, void *)
{
	if (TREE_CODE(*expr) == COMPONENT_REF && is_own(TREE_TYPE(TREE_OPERAND(*expr, 0)), UNION_TYPE)) {
		escape(TREE_OPERAND(*expr, 0));
		escape_members(TREE_TYPE(TREE_OPERAND(*expr, 0)));
	}
	return NULL_TREE;
}

/* @object is synchronised on. If it is a struct of this file's under another type, both escape. */
static void visit_overlay(tree object)
{
	tree key = key_of(object), outer = own_struct_behind(object);

	if (!outer || (key && (TREE_CODE(key) != FIELD_DECL || has_member(outer, key))))
		return;

	/* container_of() leads from the inner struct to the members of the one around it. */
	if (key && has_member(DECL_CONTEXT(key), TYPE_FIELDS(strip_array_types(outer))))
		return;
	escape_members(outer);
	escape(object);
}

bool is_flag_read(tree ref)
{
	return TREE_THIS_VOLATILE(ref) && VAR_P(root_of(ref));
}

static bool is_memory(tree expr)
{
	return REFERENCE_CLASS_P(expr) || (VAR_P(expr) && !is_gimple_reg(expr));
}

static bool is_bit_field(tree ref)
{
	return TREE_CODE(ref) == BIT_FIELD_REF ||
	       (TREE_CODE(ref) == COMPONENT_REF && DECL_BIT_FIELD(TREE_OPERAND(ref, 1)));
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
		escaped.insert(DECL_UID(key));
	else if (!write && is_flag_read(ref))
		note_acquired(key);
}

/* The members of this file's struct escape if it is passed as some other type. */
static void visit_cast(tree argument, tree parameter)
{
	if (parameter && POINTER_TYPE_P(parameter) && points_to_own_struct(TREE_TYPE(argument)) &&
	    !VOID_TYPE_P(TREE_TYPE(parameter)) && !points_to_own_struct(parameter))
		escape_members(TREE_TYPE(TREE_TYPE(argument)));
}

static void note_untyped(tree type)
{
	type = TYPE_MAIN_VARIANT(strip_array_types(type));
	untyped_structs[TYPE_UID(type)] = type;
}

/* @pointer loses its type. If it is no mere @cookie, its memory may be mapped for a device. */
static void visit_untyped(tree pointer, bool cookie)
{
	tree type = POINTER_TYPE_P(TREE_TYPE(pointer)) && !key_of(pointer) ? own_struct_behind(pointer) :
									     NULL_TREE;

	if (!type)
		return;

	note_untyped(type);
	escape_first_members(type);
	for (tree part = pointer; part; part = inside_of(part))
		escape_first_members(TREE_TYPE(part));
	if (!cookie)
		escape_words(type);
}

static bool is_untyped(tree type)
{
	return type && POINTER_TYPE_P(type) && VOID_TYPE_P(TREE_TYPE(type));
}

static void visit_buffer(const gcall *call, tree argument, tree parameter)
{
	if (is_untyped(parameter) && !matches_any("IS_ERR* PTR_ERR* ERR_CAST", callee_name(call)))
		visit_untyped(argument, matches_any("*set*data *request*_irq *free_irq *add_action*",
						    callee_name(call)));
}

static bool is_new_memory(tree pointer)
{
	tree root = root_of(pointer);
	const gcall *call = TREE_CODE(root) == SSA_NAME ? dyn_cast<const gcall *>(SSA_NAME_DEF_STMT(root)) :
							  NULL;

	return call && (gimple_call_flags(call) & ECF_MALLOC);
}

/* Whether @target only keeps a pointer for its owner. A member of another name may be a buffer. */
static bool holds_cookie(tree target)
{
	tree name = TREE_CODE(target) == COMPONENT_REF ? DECL_NAME(TREE_OPERAND(target, 1)) : NULL_TREE;

	return !name || matches_any("*priv* *context *ctx *cookie *_data *drvdata dev_id",
				    IDENTIFIER_POINTER(name));
}

/* virt_to_page() and __pa() begin by making a number of the address. */
static void visit_assignment(const gimple *stmt)
{
	tree target = TREE_TYPE(gimple_assign_lhs(stmt));

	if (gimple_assign_cast_p(stmt) && !POINTER_TYPE_P(target))
		visit_untyped(gimple_assign_rhs1(stmt), false);
	else if (gimple_store_p(stmt) && is_untyped(target))
		visit_untyped(gimple_assign_rhs1(stmt), holds_cookie(gimple_assign_lhs(stmt)));
	else if (gimple_store_p(stmt) && !points_to_own_struct(target))
		visit_cast(gimple_assign_rhs1(stmt), target);
	else if (gimple_assign_single_p(stmt) && points_to_own_struct(target) &&
		 is_untyped(TREE_TYPE(gimple_assign_rhs1(stmt))) && !is_new_memory(gimple_assign_rhs1(stmt)))
		note_untyped(TREE_TYPE(target));
}

static bool has_offset(tree pointer)
{
	for (; pointer; pointer = inside_of(pointer))
		if (TREE_CODE(pointer) == SSA_NAME && is_gimple_assign(SSA_NAME_DEF_STMT(pointer)) &&
		    gimple_assign_rhs_code(SSA_NAME_DEF_STMT(pointer)) == POINTER_PLUS_EXPR)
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

	/* These two show in a state word that their callback has ended, with no release on that word. */
	if (key && (flags_of(model.effect) & KSAN_IF_PRIVATE) &&
	    (has_tag(strip_array_types(TREE_TYPE(key)), "tasklet_struct") ||
	     has_tag(strip_array_types(TREE_TYPE(key)), "irq_work")))
		escaped.insert(DECL_UID(key));

	/* The timer of a delayed work item starts that item, under another address. */
	if (key && model.effect == KSAN_ARM_TIMER &&
	    has_tag(strip_array_types(TREE_TYPE(key)), "delayed_work"))
		escaped.insert(DECL_UID(key));

	/* From its parameter, a callback can reach the rest of what it is part of. */
	if (key && (flags_of(model.effect) & KSAN_CALLS_BACK) &&
	    !is_deferred_work(strip_array_types(TREE_TYPE(key))))
		escaped.insert(DECL_UID(key));

	if (!key && (flags_of(model.effect) & KSAN_RELEASES_OBJECT) && TREE_CODE(object) == SSA_NAME &&
	    untyped && name_of(object).empty() && !is_from_kernel(current_function_decl)) {
		first_members_escaped = true;
		all_members_escaped |= has_offset(object);
	}
}

/* Links @argument to a helper's @parameter. False if it cannot be followed there. */
static bool pass_to_helper(tree argument, tree parameter)
{
	if (!is_own_parameter(parameter))
		return false;

	if (!key_of(argument) || !is_instrumented(current_function_decl)) {
		escaped.insert(DECL_UID(parameter));
		return false;
	}
	passed_keys.emplace_back(key_of(argument), parameter);
	return true;
}

/* A try_cmpxchg() reads and writes its old value after the hook of its release, and so is not ordered by that. */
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

	if (gimple_call_lhs(call) && is_memory(gimple_call_lhs(call)))
		escape(gimple_call_lhs(call));
	if (gimple_call_builtin_p(call, BUILT_IN_CONSTANT_P) ||
	    (model && (model->effect == KSAN_PURE || model->effect == KSAN_PASS)))
		return;

	for (unsigned int i = 0; i < gimple_call_num_args(call); i++) {
		tree argument = gimple_call_arg(call, i);

		visit_cast(argument, parameters ? TREE_VALUE(parameters) : NULL_TREE);
		if (!model)
			visit_buffer(call, argument, parameters ? TREE_VALUE(parameters) : NULL_TREE);
		parameters = parameters ? TREE_CHAIN(parameters) : NULL_TREE;

		if (model && model->object == (int)i && is_instrumented(current_function_decl) &&
		    !has_shared_old_value(call))
			visit_object(argument, *model);
		else if (!pass_to_helper(argument, formal))
			escape(argument);
		formal = formal ? DECL_CHAIN(formal) : NULL_TREE;
	}
}

static void visit(gimple *stmt)
{
	if (is_gimple_debug(stmt))
		return;

	for (unsigned int i = 0; i < gimple_num_ops(stmt); i++)
		walk_tree(gimple_op_ptr(stmt, i), visit_union, NULL, NULL);
	if (is_gimple_assign(stmt))
		visit_assignment(stmt);
	if (const greturn *exit = dyn_cast<const greturn *>(stmt))
		if (gimple_return_retval(exit) && is_untyped(TREE_TYPE(TREE_TYPE(current_function_decl))))
			visit_untyped(gimple_return_retval(exit), true);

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
			escape(operand);
	}
}

static void visit_function(void)
{
	basic_block block;

	FOR_EACH_BB_FN(block, cfun) {
		for (gphi_iterator at = gsi_start_phis(block); !gsi_end_p(at); gsi_next(&at))
			for (unsigned int i = 0; i < gimple_phi_num_args(at.phi()); i++)
				escape(gimple_phi_arg_def(at.phi(), i));
		for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at))
			visit(gsi_stmt(at));
	}
}

static tree visit_address(tree *expr, int *, void *)
{
	if (TREE_CODE(*expr) == ADDR_EXPR)
		escape(*expr);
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
		const bool untyped = is_untyped(TREE_TYPE(is_member ? part.index : part.value));

		parts.pop_back();
		STRIP_NOPS(part.value);
		if (is_member && is_own_struct(DECL_CONTEXT(part.index)))
			key = part.index;
		if (untyped)
			visit_untyped(part.value, true);

		if (TREE_CODE(part.value) == CONSTRUCTOR)
			for (unsigned int i = 0; i < CONSTRUCTOR_NELTS(part.value); i++)
				parts.emplace_back(*CONSTRUCTOR_ELT(part.value, i), key);
		else if (root_of(part.value) != variable || key_of(part.value) != key || !is_member ||
			 !is_from_kernel(part.index))
			walk_tree(&part.value, visit_address, NULL, NULL);
	}
}

/* Two such structs may be views of one object, and so two members in one place may be one. */
static void link_overlaid_members(void)
{
	std::map<std::pair<HOST_WIDE_INT, unsigned int>, tree> first_at;

	for (const auto &[uid, type] : untyped_structs) {
		for (tree member = TYPE_FIELDS(type); member; member = DECL_CHAIN(member)) {
			const auto [first, is_new] = first_at.try_emplace(
				{ int_byte_position(member), TYPE_UID(TYPE_MAIN_VARIANT(TREE_TYPE(member))) },
				member);

			if (!is_new)
				passed_keys.emplace_back(first->second, member);
		}
	}
}

static void propagate_through_parameters(void)
{
	size_t known;

	do {
		known = escaped.size() + acquired.size();
		for (const auto &[key, parameter] : passed_keys) {
			if (!is_private(key) || !is_private(parameter))
				escaped.insert({ DECL_UID(key), DECL_UID(parameter) });
			if (is_acquired(key) || is_acquired(parameter))
				acquired.insert({ DECL_UID(key), DECL_UID(parameter) });
		}
	} while (escaped.size() + acquired.size() != known);
	passed_keys.clear();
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
	link_overlaid_members();
	propagate_through_parameters();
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

bool is_private(tree key)
{
	if (key && TREE_CODE(key) == FIELD_DECL && is_container(TREE_TYPE(key)))
		return false;
	if (key && TREE_CODE(key) == FIELD_DECL &&
	    (all_members_escaped || (first_members_escaped && !int_byte_position(key))))
		return false;
	return key && !escaped.count(DECL_UID(key));
}

bool is_acquired(tree key)
{
	if (key && TREE_CODE(key) == FIELD_DECL &&
	    acquired_places.count({ int_byte_position(key), int_size_in_bytes(TREE_TYPE(key)) }))
		return true;
	return key && acquired.count(DECL_UID(key));
}

bool first_parameter_escapes(tree function)
{
	return with_escaping_parameter.count(DECL_UID(function));
}
