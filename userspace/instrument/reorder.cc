// SPDX-License-Identifier: GPL-2.0
/*
 * Finds the stores that may be reordered. In the kernel's memory model only a barrier
 * keeps a plain store ahead of a later marked one. Where there is none, the plain store
 * may still be in flight after the marked one.
 */

#include "reorder.hh"

#include "arch.hh"
#include "atomics.hh"
#include "decls.hh"
#include "extent.hh"
#include "model_hook.hh"
#include "models.hh"

/* The limit on the dominators that are searched, and on the blocks between two of them. */
static const size_t MAX_BLOCKS = 16;

bool is_relaxed_store(gimple *stmt)
{
	struct extent extent;

	if (const gcall *call = dyn_cast<const gcall *>(stmt))
		return is_relaxed_atomic_store(call);
	return gimple_assign_single_p(stmt) && !gimple_clobber_p(stmt) &&
	       TREE_THIS_VOLATILE(gimple_assign_lhs(stmt)) &&
	       extent_of(stmt, gimple_assign_lhs(stmt), true, &extent);
}

/*
 * Any call or assembly may be a barrier. An earlier marked or per-CPU store counts too:
 * another CPU may answer it with an interrupt, which ksan looks for only from here on.
 */
static bool may_order(gimple *stmt)
{
	if (const gcall *call = dyn_cast<const gcall *>(stmt))
		return hooked_effect(call) != KSAN_STORE &&
		       strcmp(callee_name(call), "__kcsan_check_access") != 0;
	if (const gasm *code = dyn_cast<const gasm *>(stmt))
		return *gimple_asm_string(code);
	if (!gimple_store_p(stmt))
		return false;

	tree target = gimple_get_lhs(stmt);

	return TREE_THIS_VOLATILE(target) || gimple_clobber_p(stmt) ||
	       arch_is_this_cpu(TREE_TYPE(get_base_address(target)));
}

/* Walks back from @at, into @found. False if it stopped before the start of the block. */
static bool gather(gimple_stmt_iterator at, basic_block fork, std::vector<overtaken> &found)
{
	for (; !gsi_end_p(at); gsi_prev(&at)) {
		if (may_order(gsi_stmt(at)))
			return false;
		found.push_back({ gsi_stmt(at), fork });
	}
	return true;
}

/* Gathers every path to @to from its dominator @from, or nothing if one may have a barrier. */
static bool gather_between(basic_block from, basic_block to, std::vector<overtaken> &found)
{
	std::vector<basic_block> pending = { to };
	std::set<basic_block> seen = { from };
	std::vector<overtaken> passed;

	while (!pending.empty()) {
		basic_block block = pending.back();

		pending.pop_back();
		for (edge in : *block->preds) {
			if (!seen.insert(in->src).second)
				continue;
			if (seen.size() > MAX_BLOCKS || !gather(gsi_last_bb(in->src), from, passed))
				return false;
			pending.push_back(in->src);
		}
	}
	found.insert(found.end(), passed.begin(), passed.end());
	return true;
}

std::vector<overtaken> overtaken_by(gimple *store)
{
	gimple_stmt_iterator at = gsi_for_stmt(store);
	basic_block block = gimple_bb(store);
	std::vector<overtaken> found;

	gsi_prev(&at);
	for (size_t i = 0; i < MAX_BLOCKS && gather(at, NULL, found); i++) {
		basic_block above = get_immediate_dominator(CDI_DOMINATORS, block);

		if (!above || above == ENTRY_BLOCK_PTR_FOR_FN(cfun) ||
		    !gather_between(above, block, found))
			break;
		block = above;
		at = gsi_last_bb(block);
	}
	return found;
}

static void assign_before(gimple *stmt, tree target, tree value)
{
	gimple_stmt_iterator at = gsi_for_stmt(stmt);

	value = force_gimple_operand_gsi(&at, fold_convert(ptr_type_node, value), true, NULL_TREE,
					 true, GSI_SAME_STMT);
	gsi_insert_before(&at, gimple_build_assign(target, value), GSI_SAME_STMT);
}

tree address_after(gimple *store, const struct overtaken &earlier, tree address)
{
	if (!earlier.fork)
		return unshare_expr(address);

	tree variable = create_tmp_reg(ptr_type_node), result = make_ssa_name(ptr_type_node);
	gimple_stmt_iterator start = gsi_after_labels(earlier.fork);

	gsi_insert_before(&start, gimple_build_assign(variable, null_pointer_node), GSI_SAME_STMT);
	assign_before(earlier.stmt, variable, unshare_expr(address));
	assign_before(store, result, variable);
	return result;
}
