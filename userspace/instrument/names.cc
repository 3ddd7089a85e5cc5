// SPDX-License-Identifier: GPL-2.0
/* What the source calls the data that an access touches. */

#include "names.h"

static hashval_t hash_of(tree name)
{
	if (name && TREE_CODE(name) == TYPE_DECL)
		name = DECL_NAME(name);
	return name ? htab_hash_string(IDENTIFIER_POINTER(name)) : 0;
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

	if (!is_gimple_assign(definition))
		return hidden_pointer(definition);

	enum tree_code code = gimple_assign_rhs_code(definition);

	if (code != ADDR_EXPR && code != POINTER_PLUS_EXPR && !CONVERT_EXPR_CODE_P(code))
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
		if (int_byte_position(field) == tree_to_shwi(offset))
			return field;
	return NULL_TREE;
}

static hashval_t member_hash(tree field)
{
	return iterative_hash_hashval_t(hash_of(DECL_NAME(field)),
					hash_of(TYPE_NAME(DECL_CONTEXT(field))));
}

hashval_t name_hash(tree expr)
{
	while (expr) {
		if (TREE_CODE(expr) == COMPONENT_REF)
			return member_hash(TREE_OPERAND(expr, 1));
		if (DECL_P(expr))
			return hash_of(DECL_NAME(expr));
		if (TREE_CODE(expr) == MEM_REF && TREE_CODE(TREE_OPERAND(expr, 0)) == SSA_NAME)
			if (tree field = member_at(TREE_OPERAND(expr, 0), TREE_OPERAND(expr, 1)))
				return member_hash(field);

		if (TREE_CODE(expr) == SSA_NAME)
			expr = source_of(expr);
		else if (TREE_CODE(expr) == ADDR_EXPR || REFERENCE_CLASS_P(expr))
			expr = TREE_OPERAND(expr, 0);
		else
			break;
	}
	return 0;
}
