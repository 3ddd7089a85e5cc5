// SPDX-License-Identifier: GPL-2.0
/* Finds the key of an expression, and keeps the set of those that have escaped. */

#include "keys.hh"

#include "decls.hh"
#include "models.hh"

/* The keys that have escaped, and the functions whose first parameter has, by DECL_UID. */
static std::set<unsigned int> escaped, with_escaping_parameter;

bool is_own(tree type, enum tree_code code)
{
	type = strip_array_types(type);
	if (TREE_CODE(type) != code || !TYPE_FIELDS(type))
		return false;

	const char *file = DECL_SOURCE_FILE(TYPE_FIELDS(type));

	return file && matches_any("*.c", file);
}

bool is_own_struct(tree type)
{
	return is_own(type, RECORD_TYPE);
}

static bool is_own_variable(tree decl)
{
	return VAR_P(decl) && TREE_STATIC(decl) && !TREE_PUBLIC(decl) && !DECL_PRESERVE_P(decl);
}

bool is_own_parameter(tree decl)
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

tree pointer_source(const gimple *stmt)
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

tree inside_of(tree expr)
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

tree root_of(tree expr)
{
	while (tree next = inside_of(expr))
		expr = next;
	return expr;
}

bool points_to_own_struct(tree type)
{
	return POINTER_TYPE_P(type) && is_own_struct(TREE_TYPE(type));
}

static bool is_first_parameter(tree value)
{
	return TREE_CODE(value) == SSA_NAME && SSA_NAME_IS_DEFAULT_DEF(value) &&
	       SSA_NAME_VAR(value) == DECL_ARGUMENTS(current_function_decl);
}

void escape(tree expr)
{
	if (tree key = key_of(expr))
		escape_key(key);
	else if (cfun && TREE_CODE(expr) == SSA_NAME && is_first_parameter(root_of(expr)) &&
		 !points_to_own_struct(TREE_TYPE(expr)))
		with_escaping_parameter.insert(DECL_UID(current_function_decl));
}

bool first_parameter_escapes(tree function)
{
	return with_escaping_parameter.count(DECL_UID(function));
}

bool escape_key(tree key)
{
	return escaped.insert(DECL_UID(key)).second;
}

bool has_escaped(tree key)
{
	return escaped.count(DECL_UID(key));
}
