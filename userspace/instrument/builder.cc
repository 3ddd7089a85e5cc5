// SPDX-License-Identifier: GPL-2.0
/* Builds GIMPLE statements and inserts them in the current function. */

#include "builder.hh"

void append(gimple_seq *seq, gimple *stmt, location_t location)
{
	gimple_set_location(stmt, location);
	gimple_seq_add_stmt_without_update(seq, stmt);
}

tree operand(gimple_seq *seq, tree type, tree expr)
{
	gimple_seq steps = NULL;
	tree value = force_gimple_operand(fold_convert(type, unshare_expr(expr)), &steps, true,
					  NULL_TREE);

	gimple_seq_add_seq_without_update(seq, steps);
	return value;
}

tree append_call(gimple_seq *seq, location_t location, tree callee,
		 std::initializer_list<tree> arguments)
{
	tree parameter = TYPE_ARG_TYPES(TREE_TYPE(callee)), result = TREE_TYPE(TREE_TYPE(callee));
	auto_vec<tree> values;

	for (tree argument : arguments) {
		values.safe_push(operand(seq, TREE_VALUE(parameter), argument));
		parameter = TREE_CHAIN(parameter);
	}

	gcall *call = gimple_build_call_vec(callee, values);

	if (!VOID_TYPE_P(result))
		gimple_call_set_lhs(call, make_ssa_name(result));
	append(seq, call, location);
	return gimple_call_lhs(call);
}

void insert_before(gimple *stmt, gimple_seq seq)
{
	gimple_stmt_iterator at = gsi_for_stmt(stmt);

	gsi_insert_seq_before(&at, seq, GSI_SAME_STMT);
}

edge insert_if_zero(gimple *stmt, location_t location, tree value, gimple_seq body)
{
	gcond *test = gimple_build_cond(EQ_EXPR, value, build_zero_cst(TREE_TYPE(value)),
					NULL_TREE, NULL_TREE);
	gimple_seq seq = NULL;

	append(&seq, test, location);
	insert_before(stmt, seq);

	basic_block head = gimple_bb(test);
	edge skip = split_block(head, test);
	basic_block cold = create_empty_bb(head);
	edge take = make_edge(head, cold, EDGE_TRUE_VALUE);

	skip->flags = EDGE_FALSE_VALUE;
	take->probability = profile_probability::never();
	skip->probability = take->probability.invert();
	cold->count = take->count();
	add_bb_to_loop(cold, head->loop_father);

	gimple_stmt_iterator at = gsi_start_bb(cold);

	gsi_insert_seq_after(&at, body, GSI_NEW_STMT);
	return make_single_succ_edge(cold, skip->dest, EDGE_FALLTHRU);
}

tree string_address(const std::string &text)
{
	return build_string_literal((unsigned int)text.size() + 1, text.c_str());
}
