// SPDX-License-Identifier: GPL-2.0
/* Lets the members escape that may be reached under another name. */

#include "aliases.hh"

#include "decls.hh"
#include "models.hh"
#include "source_macros.hh"

/* The structs of this file that are reached through a pointer of no type, by TYPE_UID. */
static std::map<unsigned int, tree> untyped_structs;

/* Those of which this file allocates or defines an object, by TYPE_UID. */
static std::set<unsigned int> made_structs;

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

void escape_members(tree type)
{
	for (tree member : members_of(type))
		escape_key(member);
}

void escape_words(tree type)
{
	for (tree member : members_of(type)) {
		tree element = strip_array_types(TREE_TYPE(member));

		if (!AGGREGATE_TYPE_P(element) || is_typedef(element, "atomic*_t"))
			escape_key(member);
	}
}

/* Code that does not know a struct can still use a pointer to it as one to its first member. */
static void escape_first_members(tree type)
{
	while (is_own_struct(type)) {
		tree first = TYPE_FIELDS(strip_array_types(type));

		escape_key(first);
		type = TREE_TYPE(first);
	}
}

tree own_struct_behind(tree expr)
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

/* Whether an @outer has an @inner among its members, or is one. */
static bool embeds(tree outer, tree inner)
{
	return has_member(outer, TYPE_FIELDS(strip_array_types(inner)));
}

static void note_made(tree type)
{
	made_structs.insert(TYPE_UID(TYPE_MAIN_VARIANT(strip_array_types(type))));
}

/* An offsetof() that names its struct by a typedef or a typeof() is known by its member. */
static bool names_in_offsetof(const macro_use &use, tree type)
{
	const std::string member = argument_of({ use.file, use.line, use.column }, 1);
	tree tag = TYPE_IDENTIFIER(TYPE_MAIN_VARIANT(type));

	if (startswith(use.first_argument.c_str(), "struct") || !use.direct)
		return tag && use.first_argument == std::string("struct") + IDENTIFIER_POINTER(tag);

	for (tree field = TYPE_FIELDS(type); field; field = DECL_CHAIN(field))
		if (DECL_NAME(field) && member.substr(0, member.find_first_of(".[")) ==
					IDENTIFIER_POINTER(DECL_NAME(field)))
			return true;
	return false;
}

static bool is_in_offsetof(tree type)
{
	for (const macro_use &use : uses_in_source("offsetof offsetofend"))
		if (use.file == main_input_filename && names_in_offsetof(use, type))
			return true;
	return false;
}

tree visit_member(tree *expr, int *, void *)
{
	static std::set<unsigned int> seen;

	if (TREE_CODE(*expr) != COMPONENT_REF)
		return NULL_TREE;

	tree type = TREE_TYPE(TREE_OPERAND(*expr, 0));

	if (VAR_P(root_of(*expr)) && is_own_struct(TREE_TYPE(root_of(*expr))))
		note_made(TREE_TYPE(root_of(*expr)));
	if (TREE_CODE(TREE_OPERAND(*expr, 0)) == MEM_REF)
		visit_view(TREE_OPERAND(TREE_OPERAND(*expr, 0), 0), type);
	if (is_own(type, UNION_TYPE)) {
		escape(TREE_OPERAND(*expr, 0));
		escape_members(type);
	} else if (is_own_struct(type) && seen.insert(TYPE_UID(type)).second && is_in_offsetof(type)) {
		escape_members(type);
	}
	return NULL_TREE;
}

void visit_overlay(tree object)
{
	tree key = key_of(object), outer = own_struct_behind(object);

	if (!outer || (key && (TREE_CODE(key) != FIELD_DECL || has_member(outer, key))))
		return;

	/* container_of() leads from the inner struct to the members of the one around it. */
	if (key && embeds(DECL_CONTEXT(key), outer))
		return;
	escape_members(outer);
	escape(object);
}

/* The struct of this file that a @type leads to, by way of pointers and arrays; or NULL. */
static tree pointed_to_by(tree type)
{
	if (!POINTER_TYPE_P(strip_array_types(type)))
		return NULL_TREE;
	while (POINTER_TYPE_P(type) || TREE_CODE(type) == ARRAY_TYPE)
		type = TREE_TYPE(type);
	return is_own_struct(type) ? type : NULL_TREE;
}

void visit_conversion(tree from, tree to)
{
	if (!points_to_own_struct(from) || !points_to_own_struct(to) ||
	    embeds(TREE_TYPE(from), TREE_TYPE(to)) || embeds(TREE_TYPE(to), TREE_TYPE(from)))
		return;

	escape_members(TREE_TYPE(from));
	escape_members(TREE_TYPE(to));
}

void visit_cast(tree argument, tree parameter)
{
	if (parameter)
		visit_conversion(TREE_TYPE(argument), parameter);
	if (parameter && !pointed_to_by(parameter))
		visit_holder(argument);
	if (parameter && POINTER_TYPE_P(parameter) && points_to_own_struct(TREE_TYPE(argument)) &&
	    !VOID_TYPE_P(TREE_TYPE(parameter)) && !points_to_own_struct(parameter))
		escape_members(TREE_TYPE(TREE_TYPE(argument)));
}

static void note_untyped(tree type)
{
	type = TYPE_MAIN_VARIANT(strip_array_types(type));
	untyped_structs[TYPE_UID(type)] = type;
}

/* Whoever knows the layout of a buffer can follow the pointers in it. */
static void escape_buffer(tree outermost)
{
	static std::set<unsigned int> seen;

	for (std::vector<tree> types = { outermost }; !types.empty();) {
		tree type = strip_array_types(types.back());

		types.pop_back();
		if (!seen.insert(TYPE_UID(type)).second)
			continue;
		escape_words(type);
		for (tree member : members_of(type)) {
			if (tree next = pointed_to_by(TREE_TYPE(member))) {
				escape_first_members(next);
				types.push_back(next);
			}
		}
	}
}

void visit_holder(tree pointer)
{
	tree type = POINTER_TYPE_P(TREE_TYPE(pointer)) ? pointed_to_by(TREE_TYPE(TREE_TYPE(pointer))) :
							 NULL_TREE;

	if (!type)
		return;

	note_untyped(type);
	escape_first_members(type);
	escape_buffer(type);
}

void visit_untyped(tree pointer, bool cookie)
{
	tree type = POINTER_TYPE_P(TREE_TYPE(pointer)) ? own_struct_behind(pointer) : NULL_TREE;

	visit_holder(pointer);
	if (!type)
		return;

	if (!cookie)
		escape_buffer(type);
	if (key_of(pointer))
		return;

	note_untyped(type);
	escape_first_members(type);
	for (tree part = pointer; part; part = inside_of(part))
		escape_first_members(TREE_TYPE(part));
}

/* Whether @outermost is plain data, as the header of a message is. */
static bool has_no_pointers(tree outermost)
{
	for (std::vector<tree> types = { outermost }; !types.empty();) {
		tree type = strip_array_types(types.back());

		types.pop_back();
		if (POINTER_TYPE_P(type))
			return false;
		for (tree field = RECORD_OR_UNION_TYPE_P(type) ? TYPE_FIELDS(type) : NULL_TREE; field;
		     field = DECL_CHAIN(field))
			types.push_back(TREE_TYPE(field));
	}
	return true;
}

void visit_header(tree pointer)
{
	tree key = POINTER_TYPE_P(TREE_TYPE(pointer)) ? key_of(pointer) : NULL_TREE;

	if (key && TREE_CODE(key) == FIELD_DECL && has_no_pointers(TREE_TYPE(key)))
		escape_buffer(own_struct_behind(pointer) ?: DECL_CONTEXT(key));
}

bool is_untyped(tree type)
{
	return type && POINTER_TYPE_P(type) && VOID_TYPE_P(TREE_TYPE(type));
}

bool has_foreign_callback(const gcall *call)
{
	for (unsigned int i = 0; i < gimple_call_num_args(call); i++) {
		tree function = root_of(gimple_call_arg(call, i));

		if (TREE_CODE(function) == FUNCTION_DECL && !DECL_STRUCT_FUNCTION(function))
			return true;
	}
	return false;
}

void visit_buffer(const gcall *call, tree argument, tree parameter)
{
	static const char takes_cookie[] =
		"*_set_drvdata *_set_intfdata *_set_clientdata *request*_irq *free_irq";

	if ((is_untyped(parameter) || (is_external(call) && !key_of(argument))) &&
	    !matches_any("IS_ERR* PTR_ERR* ERR_CAST", callee_name(call)))
		visit_untyped(argument, matches_any(takes_cookie, callee_name(call)) &&
					!has_foreign_callback(call));
}

static bool is_allocator_result(tree pointer)
{
	tree root = root_of(pointer);

	return TREE_CODE(root) == SSA_NAME && is_gimple_call(SSA_NAME_DEF_STMT(root)) &&
	       (gimple_call_flags(SSA_NAME_DEF_STMT(root)) & ECF_MALLOC);
}

static bool is_new_memory(tree pointer)
{
	tree root = root_of(pointer);
	gphi *choice = TREE_CODE(root) == SSA_NAME ? dyn_cast<gphi *>(SSA_NAME_DEF_STMT(root)) : NULL;

	/* alloc_hooks() may make the same call on two branches. */
	for (unsigned int i = 0; choice && i < gimple_phi_num_args(choice); i++)
		if (!is_allocator_result(gimple_phi_arg_def(choice, i)))
			return false;
	return choice || is_allocator_result(root);
}

/* Whether @place is a member in which the kernel only keeps a pointer for its owner. */
static bool holds_cookie(tree place)
{
	tree member = TREE_CODE(place) == COMPONENT_REF ? TREE_OPERAND(place, 1) : NULL_TREE;

	return member && DECL_NAME(member) && is_from_kernel(member) &&
	       matches_any("*priv* context *drvdata driver_data s_fs_info",
			   IDENTIFIER_POINTER(DECL_NAME(member)));
}

/* Whether the value that @stmt makes from nothing is the address of some bytes. */
static bool yields_buffer(const gimple *stmt)
{
	if (const gcall *call = dyn_cast<const gcall *>(stmt))
		return is_untyped(gimple_call_return_type(call)) && !model_of(gimple_call_fndecl(call)) &&
		       !(gimple_call_flags(call) & ECF_MALLOC) &&
		       !matches_any("*alloc* *_get_*data ERR_*", callee_name(call));
	if (!gimple_assign_load_p(stmt))
		return false;

	tree source = gimple_assign_rhs1(stmt);

	return POINTER_TYPE_P(TREE_TYPE(source)) && !points_to_own_struct(TREE_TYPE(source)) &&
	       !RECORD_OR_UNION_TYPE_P(TREE_TYPE(TREE_TYPE(source))) && !holds_cookie(source);
}

/* Whether @pointer was made from a buffer, rather than from a struct of this file or a member of one. */
static bool is_into_buffer(tree pointer)
{
	for (;; pointer = inside_of(pointer)) {
		const gimple *stmt = TREE_CODE(pointer) == SSA_NAME ? SSA_NAME_DEF_STMT(pointer) : NULL;
		tree own = TREE_TYPE(pointer);
		tree type = strip_array_types(POINTER_TYPE_P(own) ? TREE_TYPE(own) : own);

		if (stmt && is_gimple_assign(stmt) && gimple_assign_rhs_code(stmt) == POINTER_PLUS_EXPR &&
		    !points_to_own_struct(TREE_TYPE(gimple_assign_rhs1(stmt))))
			return TREE_CODE(gimple_assign_rhs2(stmt)) != INTEGER_CST ||
			       !tree_int_cst_sign_bit(gimple_assign_rhs2(stmt));
		if (INTEGRAL_TYPE_P(type))
			return true;
		if (!inside_of(pointer))
			return stmt && yields_buffer(stmt);
	}
}

void visit_view(tree pointer, tree type)
{
	if (is_own_struct(type) && is_into_buffer(pointer))
		escape_buffer(type);
}

void visit_assignment(const gimple *stmt)
{
	tree place = gimple_assign_lhs(stmt), target = TREE_TYPE(place);

	if (gimple_assign_single_p(stmt) || gimple_assign_cast_p(stmt))
		visit_conversion(TREE_TYPE(gimple_assign_rhs1(stmt)), target);
	if (points_to_own_struct(target) && (TREE_CODE(place) == SSA_NAME || gimple_assign_single_p(stmt)))
		visit_view(TREE_CODE(place) == SSA_NAME ? place : gimple_assign_rhs1(stmt), TREE_TYPE(target));

	if (points_to_own_struct(target) && gimple_assign_single_p(stmt) &&
	    is_new_memory(gimple_assign_rhs1(stmt)))
		note_made(TREE_TYPE(target));

	/* A memcpy() of a pointer has become a load or a view of another type. */
	if (gimple_assign_rhs_code(stmt) == VIEW_CONVERT_EXPR)
		visit_untyped(TREE_OPERAND(gimple_assign_rhs1(stmt), 0));
	else if (gimple_assign_rhs_code(stmt) == MEM_REF && !pointed_to_by(target))
		visit_holder(TREE_OPERAND(gimple_assign_rhs1(stmt), 0));

	if (gimple_assign_cast_p(stmt) && !POINTER_TYPE_P(target))
		visit_untyped(gimple_assign_rhs1(stmt));
	else if (gimple_store_p(stmt) && is_untyped(target))
		visit_untyped(gimple_assign_rhs1(stmt), holds_cookie(place));
	else if (gimple_store_p(stmt) && !points_to_own_struct(target))
		visit_cast(gimple_assign_rhs1(stmt), target);
	else if (gimple_assign_single_p(stmt) && points_to_own_struct(target) &&
		 is_untyped(TREE_TYPE(gimple_assign_rhs1(stmt))) && !is_new_memory(gimple_assign_rhs1(stmt)))
		note_untyped(TREE_TYPE(target));
}

void visit_result(const gcall *call)
{
	tree result = gimple_call_lhs(call);

	if (result)
		visit_conversion(gimple_call_return_type(call), TREE_TYPE(result));
	if (result && points_to_own_struct(TREE_TYPE(result)) && (gimple_call_flags(call) & ECF_MALLOC))
		note_made(TREE_TYPE(TREE_TYPE(result)));
}

void escape_lent_structs(void)
{
	for (const auto &[uid, type] : untyped_structs)
		if (!made_structs.count(uid))
			escape_buffer(type);
}

key_pairs overlaid_members(void)
{
	std::map<std::pair<HOST_WIDE_INT, unsigned int>, tree> first_at;
	key_pairs pairs;

	for (const auto &[uid, type] : untyped_structs) {
		for (tree member = TYPE_FIELDS(type); member; member = DECL_CHAIN(member)) {
			const auto [first, is_new] = first_at.try_emplace(
				{ offset_of(member), TYPE_UID(TYPE_MAIN_VARIANT(TREE_TYPE(member))) },
				member);

			if (!is_new)
				pairs.emplace_back(first->second, member);
		}
	}
	return pairs;
}
