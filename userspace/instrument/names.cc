// SPDX-License-Identifier: GPL-2.0
/* Names data as "struct.member" or by its variable, for groups, locks and causes. */

#include "names.hh"

#include "decls.hh"
#include "models.hh"

static std::string text_of(tree name)
{
	return name ? IDENTIFIER_POINTER(name) : "";
}

tree hidden_pointer(const gimple *stmt)
{
	const gasm *code = dyn_cast<const gasm *>(stmt);

	if (!code || *gimple_asm_string(code) || gimple_asm_volatile_p(code) ||
	    gimple_asm_ninputs(code) != 1 || gimple_asm_nclobbers(code))
		return NULL_TREE;
	return TREE_VALUE(gimple_asm_input_op(code, 0));
}

/* The pointer that @pointer was computed from. */
static tree source_of(tree pointer)
{
	gimple *definition = SSA_NAME_DEF_STMT(pointer);

	if (const gcall *call = dyn_cast<const gcall *>(definition))
		return passed_object(call);
	if (!is_gimple_assign(definition))
		return hidden_pointer(definition);

	enum tree_code code = gimple_assign_rhs_code(definition);

	if (code != ADDR_EXPR && code != SSA_NAME && code != POINTER_PLUS_EXPR &&
	    !CONVERT_EXPR_CODE_P(code))
		return NULL_TREE;
	return gimple_assign_rhs1(definition);
}

/* READ_ONCE(p->x) reaches here as an offset from p. */
static tree member_at(tree pointer, tree offset)
{
	tree type = TREE_TYPE(TREE_TYPE(pointer));

	if (TREE_CODE(type) != RECORD_TYPE || !tree_fits_shwi_p(offset))
		return NULL_TREE;

	for (tree field = TYPE_FIELDS(type); field; field = DECL_CHAIN(field))
		if (offset_of(field) == tree_to_shwi(offset))
			return field;
	return NULL_TREE;
}

static tree inside_of(tree expr)
{
	if (TREE_CODE(expr) == SSA_NAME)
		return source_of(expr);
	if (TREE_CODE(expr) == ADDR_EXPR || REFERENCE_CLASS_P(expr) || CONVERT_EXPR_P(expr) ||
	    TREE_CODE(expr) == POINTER_PLUS_EXPR)
		return TREE_OPERAND(expr, 0);
	return NULL_TREE;
}

static std::string tag_of(tree field)
{
	return text_of(TYPE_IDENTIFIER(DECL_CONTEXT(field)));
}

std::string name_of(tree expr)
{
	std::string members;

	for (; expr; expr = inside_of(expr)) {
		tree field = NULL_TREE;

		if (VAR_P(expr))
			return text_of(DECL_NAME(expr)) + members;
		if (TREE_CODE(expr) == COMPONENT_REF)
			field = TREE_OPERAND(expr, 1);
		else if (TREE_CODE(expr) == MEM_REF && TREE_CODE(TREE_OPERAND(expr, 0)) == SSA_NAME &&
			 members.empty())
			field = member_at(TREE_OPERAND(expr, 0), TREE_OPERAND(expr, 1));
		if (!field)
			continue;

		/* A struct with no tag is named by what holds it. */
		if (DECL_NAME(field))
			members.insert(0, "." + text_of(DECL_NAME(field)));
		if (!tag_of(field).empty())
			return tag_of(field) + members;
	}
	return members.empty() ? members : members.substr(1);
}

tree variable_of(tree expr)
{
	while (expr && !VAR_P(expr))
		expr = inside_of(expr);
	return expr;
}
