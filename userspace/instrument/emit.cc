// SPDX-License-Identifier: GPL-2.0
/* The code that the plugin adds. kmod/hooks/abi.h is the other half. */

#include "emit.h"

#include "../../kmod/hooks/abi.h"

enum hook { HOOK_ACCESS, HOOK_ENTER, HOOK_MODEL, HOOK_COUNT };

static tree hooks[HOOK_COUNT];

const ggc_root_tab emit_roots[] = {
	{ hooks, HOOK_COUNT, sizeof(tree), &gt_ggc_mx_tree_node, &gt_pch_nx_tree_node },
	LAST_GGC_ROOT_TAB
};

static tree declare(const char *name, tree type)
{
	tree decl = build_fn_decl(name, type);

	DECL_ATTRIBUTES(decl) = tree_cons(get_identifier("leaf"), NULL_TREE, NULL_TREE);
	return decl;
}

static tree hook_decl(enum hook hook)
{
	if (hooks[hook])
		return hooks[hook];

	/* Among the few functions that objtool allows inside user access. */
	hooks[HOOK_ACCESS] = declare("__kcsan_check_access",
		build_function_type_list(void_type_node, ptr_type_node, size_type_node,
					 integer_type_node, ptr_type_node, NULL_TREE));
	hooks[HOOK_ENTER] = declare("__ksan_enter",
		build_function_type_list(ptr_type_node, NULL_TREE));
	hooks[HOOK_MODEL] = declare("__ksan_model",
		build_function_type_list(void_type_node, unsigned_type_node, ptr_type_node,
					 long_integer_type_node, NULL_TREE));
	return hooks[hook];
}

static void append(gimple_seq *seq, gimple *stmt, location_t location)
{
	gimple_set_location(stmt, location);
	gimple_seq_add_stmt_without_update(seq, stmt);
}

/* Appends what it takes to have @expr, as a @type, in an operand. */
static tree operand(gimple_seq *seq, tree type, tree expr)
{
	gimple_seq steps = NULL;
	tree value = force_gimple_operand(fold_convert(type, unshare_expr(expr)), &steps, true,
					  NULL_TREE);

	gimple_seq_add_seq_without_update(seq, steps);
	return value;
}

static void insert_before(gimple *stmt, gimple_seq seq)
{
	gimple_stmt_iterator at = gsi_for_stmt(stmt);

	gsi_insert_seq_before(&at, seq, GSI_SAME_STMT);
}

/*
 * Inserts "if (@value == 0) @body" before @stmt, out of the straight line.
 * Returns the edge from @body back to @stmt.
 */
static edge insert_if_zero(gimple *stmt, location_t location, tree value, gimple_seq body)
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
	take->probability = profile_probability::very_unlikely();
	skip->probability = take->probability.invert();
	cold->count = take->count();
	add_bb_to_loop(cold, head->loop_father);

	gimple_stmt_iterator at = gsi_start_bb(cold);

	gsi_insert_seq_after(&at, body, GSI_NEW_STMT);
	return make_single_succ_edge(cold, skip->dest, EDGE_FALLTHRU);
}

/* A zeroed struct ksan_switch of the site's own. Returns its address. */
static tree new_switch(void)
{
	static unsigned int count;
	char name[32];

	/* A local label, so that thousands of these don't fill kallsyms. */
	ASM_GENERATE_INTERNAL_LABEL(name, "Lksan", count++);

	tree var = build_decl(UNKNOWN_LOCATION, VAR_DECL, get_identifier(name),
			      build_array_type_nelts(uint32_type_node, KSAN_SWITCH_BYTES / 4));

	TREE_STATIC(var) = 1;
	TREE_ADDRESSABLE(var) = 1;
	DECL_ARTIFICIAL(var) = 1;
	DECL_IGNORED_P(var) = 1;
	varpool_node::finalize_decl(var);
	return build_fold_addr_expr(var);
}

void emit_site(gimple *stmt, location_t location, tree address, tree size, tree type)
{
	tree byte = build_qualified_type(unsigned_char_type_node, TYPE_QUAL_VOLATILE);
	tree site = new_switch();
	tree flag = build2(MEM_REF, byte, site, build_int_cst(build_pointer_type(byte), 0));
	tree off = make_ssa_name(unsigned_char_type_node);
	gimple_seq load = NULL, call = NULL;

	TREE_THIS_VOLATILE(flag) = 1;
	append(&load, gimple_build_assign(off, flag), location);
	insert_before(stmt, load);

	address = operand(&call, ptr_type_node, address);
	size = operand(&call, size_type_node, size);
	type = operand(&call, integer_type_node, type);
	append(&call, gimple_build_call(hook_decl(HOOK_ACCESS), 4, address, size, type,
					unshare_expr(site)), location);
	insert_if_zero(stmt, location, off, call);
}

void emit_model(gimple *stmt, location_t location, unsigned int model, tree object, tree result)
{
	gimple_seq seq = NULL;

	object = operand(&seq, ptr_type_node, object);
	result = operand(&seq, long_integer_type_node, result);
	append(&seq, gimple_build_call(hook_decl(HOOK_MODEL), 3,
				       build_int_cst(unsigned_type_node, model), object, result),
	       location);
	insert_before(stmt, seq);
}

static tree asm_operand(const char *constraint, tree value)
{
	tree text = build_string((unsigned int)strlen(constraint) + 1, constraint);

	return build_tree_list(build_tree_list(NULL_TREE, text), value);
}

/* Appends an assembler macro of kmod/arch/. Returns its first output. */
static tree append_macro(gimple_seq *seq, location_t location, const char *text,
			 unsigned int output_count, vec<tree, va_gc> *inputs)
{
	vec<tree, va_gc> *outputs = NULL;

	for (unsigned int i = 0; i < output_count; i++)
		vec_safe_push(outputs, asm_operand("=&r", make_ssa_name(ptr_type_node)));

	gasm *stmt = gimple_build_asm_vec(text, inputs, outputs, NULL, NULL);

	for (tree output : *outputs)
		SSA_NAME_DEF_STMT(TREE_VALUE(output)) = stmt;
	gimple_asm_set_volatile(stmt, true);
	append(seq, stmt, location);
	return TREE_VALUE((*outputs)[0]);
}

static gimple *anchor_on_edge(edge on)
{
	gimple *nop = gimple_build_nop();
	gimple_stmt_iterator at = gsi_start_bb(split_edge(on));

	gsi_insert_after(&at, nop, GSI_NEW_STMT);
	return nop;
}

gimple *anchor_after(gimple *stmt)
{
	gimple_stmt_iterator at = gsi_for_stmt(stmt);
	gimple *nop = gimple_build_nop();

	if (stmt_ends_bb_p(stmt))
		return anchor_on_edge(find_fallthru_edge(gimple_bb(stmt)->succs));

	gsi_insert_after(&at, nop, GSI_NEW_STMT);
	return nop;
}

static tree append_call(gimple_seq *seq, location_t location, tree callee)
{
	gcall *call = gimple_build_call(callee, 0);

	gimple_call_set_lhs(call, make_ssa_name(ptr_type_node));
	append(seq, call, location);
	return gimple_call_lhs(call);
}

void emit_entry(void)
{
	location_t location = DECL_SOURCE_LOCATION(current_function_decl);
	gimple *start = anchor_on_edge(single_succ_edge(ENTRY_BLOCK_PTR_FOR_FN(cfun)));
	gimple_seq find = NULL, miss = NULL, push = NULL;
	vec<tree, va_gc> *inputs = NULL;
	tree context = make_ssa_name(ptr_type_node);

	tree cached = append_macro(&find, location, "ksan_find_context %0, %1", 2, NULL);
	tree found = append_call(&miss, location, hook_decl(HOOK_ENTER));

	insert_before(start, find);

	edge back = insert_if_zero(start, location, cached, miss);
	gphi *join = create_phi_node(context, back->dest);

	for (edge in : *back->dest->preds)
		add_phi_arg(join, in == back ? found : cached, in, location);

	tree frame = append_call(&push, location, builtin_decl_explicit(BUILT_IN_DWARF_CFA));

	vec_safe_push(inputs, asm_operand("r", context));
	vec_safe_push(inputs, asm_operand("r", frame));
	append_macro(&push, location, "ksan_push_frame %0, %1, %2", 1, inputs);
	insert_before(start, push);
}
