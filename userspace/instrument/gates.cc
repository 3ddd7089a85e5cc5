// SPDX-License-Identifier: GPL-2.0
/*
 * Adds gates and fast copies. Testing a site flag is cheap, but hot code has nearly as
 * many such tests as branches of its own. So a function's body and each of its loops gets
 * a fast copy, which has no sites. A gate chooses between the two copies wherever the
 * code is entered, and on each iteration of a loop.
 *
 * A path that the compiler predicts to be rare has no fast copy, so its sites always run.
 */

#include "gates.hh"

#include "anchors.hh"
#include "inline_asm.hh"

/* The gate of each loop that has sites of its own. The body counts as the outermost loop. */
using gate_map = std::map<class loop *, tree>;

/* A block that does nothing but choose between the two copies of its successor. */
struct entrance {
	basic_block block;
	tree gate;
};

static tree gate_of(const gate_map &gates, basic_block block)
{
	for (class loop *loop = block->loop_father; loop; loop = loop_outer(loop))
		if (gates.count(loop))
			return gates.at(loop);
	return NULL_TREE;
}

/* Assembly that defines a symbol must not be copied. A noclone function may hide some in a macro. */
static bool can_be_copied(void)
{
	basic_block block;

	FOR_EACH_BB_FN(block, cfun)
		if (!can_duplicate_block_p(block) || bb_has_abnormal_pred(block))
			return false;
	for (const gimple *stmt : statements())
		if (defines_label(stmt))
			return false;
	return !lookup_attribute("noclone", DECL_ATTRIBUTES(current_function_decl));
}

static bool is_entrance(const gate_map &gates, basic_block block)
{
	for (edge in : *block->preds)
		if (gate_of(gates, in->src) != gate_of(gates, block) ||
		    ((in->flags & EDGE_DFS_BACK) && gates.count(block->loop_father)))
			return true;
	return false;
}

static std::vector<entrance> make_entrances(const gate_map &gates, gimple *start)
{
	basic_block first = split_block(gimple_bb(start), start)->dest, block;
	std::vector<entrance> entrances;

	mark_dfs_back_edges();
	FOR_EACH_BB_FN(block, cfun)
		if (block == first || is_entrance(gates, block))
			entrances.push_back({ block, gate_of(gates, block) });
	for (const entrance &entrance : entrances)
		split_block_after_labels(entrance.block);
	return entrances;
}

static bool is_rare(edge out)
{
	return out->probability < profile_probability::guessed_always().apply_scale(1, 8) &&
	       !loop_exit_edge_p(out->src->loop_father, out);
}

/* The result starts with the successors of the entrances that have a gate, in their order. */
static std::vector<basic_block> blocks_to_copy(const std::vector<entrance> &entrances)
{
	std::set<basic_block> seen = { EXIT_BLOCK_PTR_FOR_FN(cfun) };
	std::vector<basic_block> blocks;

	for (const entrance &entrance : entrances) {
		seen.insert(entrance.block);
		if (entrance.gate)
			blocks.push_back(single_succ(entrance.block));
	}
	for (size_t i = 0; i < blocks.size(); i++) {
		if (!EDGE_COUNT(blocks[i]->succs))
			continue;
		for (edge out : *blocks[i]->succs)
			if (!is_rare(out) && seen.insert(out->dest).second)
				blocks.push_back(out->dest);
	}
	return blocks;
}

static std::vector<basic_block> add_copies(const std::vector<entrance> &entrances)
{
	const profile_probability open = profile_probability::guessed_always().apply_scale(1, 16);
	std::vector<basic_block> blocks = blocks_to_copy(entrances), copies(blocks.size());
	auto copy = copies.begin();

	initialize_original_copy_tables();
	copy_bbs(blocks.data(), blocks.size(), copies.data(), NULL, 0, NULL, NULL,
		 EXIT_BLOCK_PTR_FOR_FN(cfun)->prev_bb, false);
	add_phi_args_after_copy(copies.data(), copies.size(), NULL);
	free_original_copy_tables();
	scale_bbs_frequencies(blocks.data(), (int)blocks.size(), open);
	scale_bbs_frequencies(copies.data(), (int)copies.size(), open.invert());

	for (const entrance &entrance : entrances) {
		if (!entrance.gate)
			continue;

		edge to_sites = single_succ_edge(entrance.block);

		emit_gate(entrance.block, entrance.gate);
		to_sites->flags = EDGE_TRUE_VALUE;
		to_sites->probability = open;
		make_edge(entrance.block, *copy++, EDGE_FALSE_VALUE)->probability = open.invert();
	}
	loops_state_set(LOOPS_NEED_FIXUP);
	return copies;
}

std::vector<basic_block> emit_sites_and_gates(const std::vector<site_call> &sites, gimple *start)
{
	std::vector<tree> site_gates(sites.size(), null_pointer_node);
	std::vector<basic_block> copies;
	gate_map gates;

	if (start && !sites.empty() && can_be_copied()) {
		for (size_t i = 0; i < sites.size(); i++) {
			tree &gate = gates[gimple_bb(sites[i].anchor)->loop_father];

			site_gates[i] = gate = gate ?: new_site_flag();
		}
		copies = add_copies(make_entrances(gates, start));
	}
	for (size_t i = 0; i < sites.size(); i++)
		emit_site(sites[i], site_gates[i]);
	return copies;
}
