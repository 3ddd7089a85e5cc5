// SPDX-License-Identifier: GPL-2.0
/* Follows, through a function's blocks, whether the context may have come to own its CPU. */

#include "cpu_reads.hh"

#include "anchors.hh"
#include "decls.hh"
#include "extent.hh"
#include "inline_asm.hh"
#include "models.hh"
#include "privacy.hh"

using sync_map = std::map<const gimple *, const sync_point *>;

/* A function's clone has parameters of its own, which the analysis of privacy has not seen. */
static bool has_escaped_memory(tree expr)
{
	tree key = key_of(expr);

	return !is_private(key) || TREE_CODE(key) == PARM_DECL;
}

static bool is_string_call(gimple *stmt)
{
	const gcall *call = dyn_cast<const gcall *>(stmt);

	return call && !stmt_ends_bb_p(stmt) &&
	       matches_any("mem* str* __builtin_mem* __builtin_str* *_strscpy __real_str*", callee_name(call)) &&
	       (fndecl_built_in_p(gimple_call_fndecl(call)) || model_of(gimple_call_fndecl(call)));
}

static bool runs_other_code(gimple *stmt)
{
	return is_gimple_call(stmt) && !gimple_call_internal_p(stmt) && !is_string_call(stmt);
}

static bool string_call_reads_escaped(const gcall *call)
{
	const bool writes_first = matches_any("*memset* *cpy* *memmove", callee_name(call));

	for (unsigned int i = writes_first; i < gimple_call_num_args(call); i++) {
		tree argument = gimple_call_arg(call, i);

		if (POINTER_TYPE_P(TREE_TYPE(argument)) && may_be_shared(argument) &&
		    has_escaped_memory(argument))
			return true;
	}
	return false;
}

static bool is_escaped_operand(tree operand)
{
	tree base = DECL_P(operand) || REFERENCE_CLASS_P(operand) ? get_base_address(operand) : NULL_TREE;

	return base && object_may_be_shared(base) && !TREE_THIS_VOLATILE(operand) &&
	       has_escaped_memory(operand);
}

static bool reads_escaped_memory(gimple *stmt)
{
	if (is_string_call(stmt))
		return string_call_reads_escaped(as_a<gcall *>(stmt));

	/* A struct that is passed by value is read by the call itself. */
	for (unsigned int i = 0; is_gimple_call(stmt) && i < gimple_call_num_args(stmt); i++)
		if (is_escaped_operand(gimple_call_arg(stmt, i)))
			return true;
	return gimple_assign_load_p(stmt) && is_escaped_operand(gimple_assign_rhs1(stmt));
}

/* Adds the reads of @block to @reads. Returns whether the floor may still be owed a raise after it. */
static bool follow_block(basic_block block, bool owed, const sync_map &syncs, std::set<gimple *> &reads)
{
	for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at)) {
		gimple *stmt = gsi_stmt(at);
		const auto found = syncs.find(stmt);
		const sync_point *point = found != syncs.end() ? found->second : NULL;

		if (owed && reads_escaped_memory(stmt)) {
			reads.insert(stmt);
			owed = false;
		}
		if (point && (point->may & KSAN_MAY_ACQUIRE) && !point->callee)
			owed = false;
		else if ((point && (point->may & KSAN_MAY_OWN_CPU)) || runs_other_code(stmt))
			owed = true;
	}
	return owed;
}

std::vector<gimple *> find_cpu_reads(const std::vector<sync_point> &syncs)
{
	std::set<basic_block> owed_at_start = { single_succ(ENTRY_BLOCK_PTR_FOR_FN(cfun)) };
	std::vector<basic_block> pending;
	std::vector<gimple *> in_order;
	std::set<gimple *> reads;
	basic_block block;
	sync_map by_statement;

	for (const sync_point &point : syncs)
		by_statement[point.stmt] = &point;
	FOR_EACH_BB_FN(block, cfun)
		pending.push_back(block);

	while (!pending.empty()) {
		block = pending.back();
		pending.pop_back();
		if (!follow_block(block, owed_at_start.count(block), by_statement, reads) ||
		    !EDGE_COUNT(block->succs))
			continue;
		for (edge out : *block->succs)
			if (out->dest != EXIT_BLOCK_PTR_FOR_FN(cfun) && owed_at_start.insert(out->dest).second)
				pending.push_back(out->dest);
	}

	/* The set is ordered by address, and the output must not depend on that. */
	for (gimple *stmt : statements())
		if (reads.count(stmt))
			in_order.push_back(stmt);
	return in_order;
}

void emit_cpu_reads(const std::vector<gimple *> &reads, tree context)
{
	for (gimple *read : reads)
		emit_macro<CPU_READ>(runs_other_code(read) ? read : anchor_after(read),
				     gimple_location(read), context);
}
