// SPDX-License-Identifier: GPL-2.0
/* The code that the plugin adds. kmod/abi/abi.h is the other half. */

#include "emit.hh"

#include "arch.hh"
#include "paths.hh"

#include "../../kmod/abi/abi.h"

enum hook {
	HOOK_ACCESS, HOOK_ENTER, HOOK_MODEL, HOOK_CALLBACK, HOOK_CALLBACK_END, HOOK_BLOCK,
	HOOK_INDIRECT_CALL, HOOK_COUNT
};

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
					 integer_type_node, ptr_type_node, ptr_type_node,
					 ptr_type_node, NULL_TREE));
	hooks[HOOK_ENTER] = declare("__ksan_enter_v3",
		build_function_type_list(ptr_type_node, NULL_TREE));
	hooks[HOOK_MODEL] = declare("__ksan_model",
		build_function_type_list(void_type_node, unsigned_type_node, ptr_type_node,
					 long_integer_type_node, boolean_type_node, ptr_type_node,
					 ptr_type_node, NULL_TREE));
	hooks[HOOK_CALLBACK] = declare("__ksan_callback",
		build_function_type_list(uint64_type_node, unsigned_type_node, ptr_type_node,
					 ptr_type_node, ptr_type_node, ptr_type_node, NULL_TREE));
	hooks[HOOK_CALLBACK_END] = declare("__ksan_callback_end",
		build_function_type_list(void_type_node, unsigned_type_node, ptr_type_node,
					 uint64_type_node, NULL_TREE));
	hooks[HOOK_BLOCK] = declare("__tsan_func_entry",
		build_function_type_list(void_type_node, ptr_type_node, NULL_TREE));
	hooks[HOOK_INDIRECT_CALL] = declare("__ksan_indirect_call",
		build_function_type_list(void_type_node, ptr_type_node, NULL_TREE));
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

/* Appends a call, with its arguments converted. Returns its result. */
static tree append_call(gimple_seq *seq, location_t location, tree callee,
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
	take->probability = profile_probability::never();
	skip->probability = take->probability.invert();
	cold->count = take->count();
	add_bb_to_loop(cold, head->loop_father);

	gimple_stmt_iterator at = gsi_start_bb(cold);

	gsi_insert_seq_after(&at, body, GSI_NEW_STMT);
	return make_single_succ_edge(cold, skip->dest, EDGE_FALLTHRU);
}

tree new_site_flag(void)
{
	static unsigned int count;
	char name[32];

	/* A local label, so that thousands of these don't fill kallsyms. */
	ASM_GENERATE_INTERNAL_LABEL(name, "Lksan", count++);

	tree var = build_decl(UNKNOWN_LOCATION, VAR_DECL, get_identifier(name),
			      build_array_type_nelts(uint32_type_node, KSAN_SITE_FLAG_BYTES / 4));

	TREE_STATIC(var) = 1;
	TREE_ADDRESSABLE(var) = 1;
	DECL_ARTIFICIAL(var) = 1;
	DECL_IGNORED_P(var) = 1;
	varpool_node::finalize_decl(var);
	return build_fold_addr_expr(var);
}

/* Appends a load of whether the switch at @power is off. */
static tree append_is_off(gimple_seq *seq, location_t location, tree power)
{
	tree byte = build_qualified_type(unsigned_char_type_node, TYPE_QUAL_VOLATILE);
	tree flag = build2(MEM_REF, byte, power, build_int_cst(build_pointer_type(byte), 0));
	tree off = make_ssa_name(unsigned_char_type_node);

	TREE_THIS_VOLATILE(flag) = 1;
	append(seq, gimple_build_assign(off, flag), location);
	return off;
}

void emit_gate(basic_block block, tree gate)
{
	gimple_stmt_iterator at = gsi_last_bb(block);
	gimple_seq seq = NULL;
	tree shut = append_is_off(&seq, UNKNOWN_LOCATION, gate);

	append(&seq, gimple_build_cond(EQ_EXPR, shut, build_zero_cst(TREE_TYPE(shut)), NULL_TREE,
				       NULL_TREE), UNKNOWN_LOCATION);
	gsi_insert_seq_after(&at, seq, GSI_NEW_STMT);
}

static tree string_address(const std::string &text)
{
	return build_string_literal((unsigned int)text.size() + 1, text.c_str());
}

void emit_site(const site_call &site, tree gate)
{
	gimple_seq load = NULL, call = NULL;
	tree power = new_site_flag(), off = append_is_off(&load, site.location, power);

	insert_before(site.anchor, load);
	append_call(&call, site.location, hook_decl(HOOK_ACCESS),
		    { site.address, site.size, site.type, power, gate,
		      site.name.empty() ? null_pointer_node : string_address(site.name) });
	insert_if_zero(site.anchor, site.location, off, call);
}

void emit_model(gimple *stmt, location_t location, const struct model_call &call)
{
	gimple_seq seq = NULL;

	append_call(&seq, location, hook_decl(HOOK_MODEL),
		    { build_int_cst(unsigned_type_node, call.effect), call.object, call.detail,
		      call.success, null_pointer_node, string_address(call.name) });
	insert_before(stmt, seq);
}

int hooked_effect(const gimple *stmt)
{
	if (!is_gimple_call(stmt) || gimple_call_fndecl(stmt) != hook_decl(HOOK_MODEL))
		return -1;

	tree effect = gimple_call_arg(stmt, 0);

	return tree_fits_shwi_p(effect) ? (int)(tree_to_shwi(effect) & KSAN_CALL_EFFECT) : INT_MAX;
}

void complete_model(gimple *hook)
{
	const char *name = c_getstr(gimple_call_arg(hook, 5));

	gimple_call_set_arg(hook, 4, new_site_flag());
	if (name && !*name)
		gimple_call_set_arg(hook, 5, string_address(lock_name(gimple_call_arg(hook, 1))));
	update_stmt(hook);
}

void mark_model_stale(gimple *hook)
{
	gimple_seq seq = NULL;
	tree what = fold_build2(BIT_IOR_EXPR, unsigned_type_node, gimple_call_arg(hook, 0),
				build_int_cst(unsigned_type_node, KSAN_CALL_STALE_FLOOR));

	gimple_call_set_arg(hook, 0, operand(&seq, unsigned_type_node, what));
	insert_before(hook, seq);
	update_stmt(hook);
}

static tree asm_operand(const char *constraint, tree value)
{
	tree text = build_string((unsigned int)strlen(constraint) + 1, constraint);

	return build_tree_list(build_tree_list(NULL_TREE, text), value);
}

/* Inserts assembly whose first operands are its outputs. Returns the first of those. */
static tree insert_asm(gimple *before, location_t location, const char *text,
		       unsigned int output_count, std::initializer_list<tree> values,
		       bool barrier = false)
{
	vec<tree, va_gc> *inputs = NULL, *outputs = NULL, *clobbers = NULL;
	gimple_seq seq = NULL;

	for (unsigned int i = 0; i < output_count; i++)
		vec_safe_push(outputs, asm_operand("=&r", make_ssa_name(ptr_type_node)));
	for (tree value : values)
		vec_safe_push(inputs, asm_operand(arch_input_constraint, operand(&seq, ptr_type_node, value)));
	if (barrier)
		vec_safe_push(clobbers, build_tree_list(NULL_TREE, build_string(7, "memory")));

	gasm *stmt = gimple_build_asm_vec(text, inputs, outputs, clobbers, NULL);

	for (unsigned int i = 0; i < output_count; i++)
		SSA_NAME_DEF_STMT(TREE_VALUE((*outputs)[i])) = stmt;
	gimple_asm_set_volatile(stmt, true);
	append(&seq, stmt, location);
	insert_before(before, seq);
	return output_count ? TREE_VALUE((*outputs)[0]) : NULL_TREE;
}

void emit_mark(gimple *stmt, location_t location, const char *mark)
{
	insert_asm(stmt, location, mark, 0, {});
}

void emit_locked_mark(gimple *stmt, location_t location, tree lock)
{
	insert_asm(stmt, location, KSAN_MARK_LOCKED, 0, { lock });
}

static void insert_call(gimple *stmt, location_t location, enum hook hook,
			std::initializer_list<tree> arguments)
{
	gimple_seq seq = NULL;

	append_call(&seq, location, hook_decl(hook), arguments);
	insert_before(stmt, seq);
}

void emit_block(gimple *stmt, location_t location)
{
	insert_call(stmt, location, HOOK_BLOCK, { new_site_flag() });
}

void emit_indirect_call(gimple *stmt, location_t location, tree callee)
{
	insert_call(stmt, location, HOOK_INDIRECT_CALL, { callee });
}

tree emit_context(gimple *stmt, location_t location)
{
	tree cached = insert_asm(stmt, location, "ksan_find_context %0, %1", 2, {});
	gimple_seq miss = NULL, frame = NULL;
	tree found = append_call(&miss, location, hook_decl(HOOK_ENTER), {});
	edge back = insert_if_zero(stmt, location, cached, miss);
	tree context = make_ssa_name(ptr_type_node);
	gphi *join = create_phi_node(context, back->dest);

	for (edge in : *back->dest->preds)
		add_phi_arg(join, in == back ? found : cached, in, location);

	tree cfa = append_call(&frame, location, builtin_decl_explicit(BUILT_IN_DWARF_CFA), {});

	insert_before(stmt, frame);
	insert_asm(stmt, location, "ksan_push_frame %0, %1, %2", 1, { context, cfa });
	return context;
}

tree emit_callback(gimple *stmt, location_t location, unsigned int kind, tree object, tree floor,
		   tree function)
{
	gimple_seq seq = NULL;
	tree caller = append_call(&seq, location, builtin_decl_explicit(BUILT_IN_RETURN_ADDRESS),
				  { integer_zero_node });
	tree token = append_call(&seq, location, hook_decl(HOOK_CALLBACK),
				 { build_int_cst(unsigned_type_node, kind), object, floor, function,
				   caller });

	insert_before(stmt, seq);
	return token;
}

void emit_callback_end(gimple *stmt, location_t location, unsigned int kind, tree object, tree token)
{
	insert_call(stmt, location, HOOK_CALLBACK_END,
		    { build_int_cst(unsigned_type_node, kind), object, token });
}

bool is_callback_end(const gimple *stmt)
{
	return is_gimple_call(stmt) && gimple_call_fndecl(stmt) == hook_decl(HOOK_CALLBACK_END);
}

void emit_may_release(gimple *stmt, location_t location)
{
	insert_asm(stmt, location, "ksan_may_release", 0, {});
}

/* A barrier, so that the time is read after whatever was learned. */
void emit_may_acquire(gimple *stmt, location_t location, tree context, const std::string &cause)
{
	insert_asm(stmt, location, "ksan_may_acquire %0, %1, %2", 1,
		   { context, string_address(cause) }, true);
}

void emit_own_cpu(gimple *stmt, location_t location, tree context)
{
	insert_asm(stmt, location, "ksan_own_cpu %0, %1", 1, { context }, true);
}

tree emit_get_floor(gimple *stmt, location_t location, tree context)
{
	return insert_asm(stmt, location, "ksan_get_floor %0, %1", 1, { context });
}

void emit_hand_over(gimple *stmt, location_t location, tree context, tree callee, bool returning)
{
	insert_asm(stmt, location,
		   returning ? "ksan_set_returned %0, %1, %2" : "ksan_set_callee %0, %1, %2", 1,
		   { context, callee });
}

void emit_take_over(gimple *stmt, location_t location, tree context, tree callee, bool returning,
		    const std::string &cause)
{
	insert_asm(stmt, location,
		   returning ? "ksan_check_callee %0, %1, %2, %3" : "ksan_check_caller %0, %1, %2, %3", 1,
		   { context, callee, string_address(cause) }, true);
}
