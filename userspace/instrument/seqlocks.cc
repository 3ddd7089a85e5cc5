// SPDX-License-Identifier: GPL-2.0
/*
 * A read section lasts while its sequence number may yet be checked. Where the number stays in
 * one function, that is its live range. Where it goes through memory, any check may be the last
 * or not, and ksan.ko is told so.
 */

#include "seqlocks.hh"

#include "anchors.hh"
#include "decls.hh"
#include "hooks.hh"
#include "keys.hh"

#include "../../kmod/abi/abi.h"

/* These have no annotation in some kernels. A check's second argument is the number. */
static const char bare_begins[] = "u64_stats_fetch_begin* *read_seqcount_latch";
static const char bare_checks[] = "u64_stats_fetch_retry* *read_seqcount_latch_retry";
static const char annotated_check[] = "do___read_seqcount_retry";

/* The parameters, by DECL_UID, that their functions check, directly or through others. */
static std::set<unsigned int> checked_parameters;

/* The functions, by DECL_UID, that check a number from memory, directly or through others. */
static std::set<unsigned int> resuming;

/* Some function of this file gives a seqlock to another file. */
static bool lends_any;

/* Some function of this file checks a u64_stats. */
static bool checks_stats;

/* What a function does with one sequence number. */
struct sequence {
	std::set<gimple *> checks;
	bool escapes;
};

static bool calls_kernel(const gcall *call, const char *patterns)
{
	return gimple_call_fndecl(call) && matches_any(patterns, callee_name(call)) &&
	       is_from_kernel(gimple_call_fndecl(call));
}

static bool is_seqlock(tree type)
{
	return is_typedef(type, "seqlock_t seqcount*_t");
}

/* The sequence number that @stmt checks, or NULL. */
static tree checked_by(const gimple *stmt)
{
	const gcall *call = dyn_cast<const gcall *>(stmt);
	unsigned int i = 0;

	if (!call || !gimple_call_fndecl(call))
		return NULL_TREE;
	checks_stats |= calls_kernel(call, "u64_stats_fetch_retry*");
	if (calls_kernel(call, annotated_check) || calls_kernel(call, bare_checks))
		return gimple_call_arg(call, 1);

	for (tree parameter = DECL_ARGUMENTS(gimple_call_fndecl(call));
	     parameter && i < gimple_call_num_args(call); parameter = DECL_CHAIN(parameter), i++)
		if (checked_parameters.count(DECL_UID(parameter)))
			return gimple_call_arg(call, i);
	return NULL_TREE;
}

static bool is_copy(const gimple *stmt)
{
	return (gimple_assign_ssa_name_copy_p(const_cast<gimple *>(stmt)) ||
		gimple_assign_cast_p(stmt)) && TREE_CODE(gimple_assign_rhs1(stmt)) == SSA_NAME;
}

/* The value of which the number that @stmt checks is a copy, or NULL. */
static tree original_checked_by(const gimple *stmt)
{
	tree value = checked_by(stmt);

	if (!value || TREE_CODE(value) != SSA_NAME)
		return NULL_TREE;
	while (is_copy(SSA_NAME_DEF_STMT(value)))
		value = gimple_assign_rhs1(SSA_NAME_DEF_STMT(value));
	return value;
}

static tree parameter_of(tree value)
{
	return value && SSA_NAME_IS_DEFAULT_DEF(value) && TREE_CODE(SSA_NAME_VAR(value)) == PARM_DECL ?
	       SSA_NAME_VAR(value) : NULL_TREE;
}

/* Whether @original may have been checked before the function got it, unknown to its callers. */
static bool comes_from_elsewhere(tree original)
{
	const gimple *definition = SSA_NAME_DEF_STMT(original);

	if (parameter_of(original))
		return TREE_PUBLIC(current_function_decl) ||
		       cgraph_node::get(current_function_decl)->address_taken;
	if (const gcall *call = dyn_cast<const gcall *>(definition))
		return !calls_kernel(call, "*") || is_external(call);
	return gimple_code(definition) == GIMPLE_PHI || gimple_assign_load_p(definition);
}

/* The seqlock or the sequence count that @call is given, or NULL. */
static tree seqlock_of(const gcall *call)
{
	for (unsigned int i = 0; i < gimple_call_num_args(call); i++) {
		tree argument = gimple_call_arg(call, i), type = TREE_TYPE(argument);

		if (POINTER_TYPE_P(type) && is_seqlock(TREE_TYPE(type)))
			return argument;
	}
	return NULL_TREE;
}

/* Whether @call gives a seqlock to code in another file, which may begin or check a section. */
static bool lends_seqlock(const gcall *call)
{
	return is_external(call) && seqlock_of(call);
}

static bool is_kernels(tree seqlock)
{
	for (; seqlock; seqlock = inside_of(seqlock))
		if (TREE_CODE(seqlock) == COMPONENT_REF ? !is_seqlock(TREE_TYPE(TREE_OPERAND(seqlock, 0))) &&
							  is_from_kernel(TREE_OPERAND(seqlock, 1)) :
							  VAR_P(seqlock) && is_from_kernel(seqlock))
			return true;
	return false;
}

static void visit_call(const cgraph_edge *edge)
{
	tree original = original_checked_by(edge->call_stmt);

	lends_any |= lends_seqlock(edge->call_stmt);
	if (tree parameter = parameter_of(original))
		checked_parameters.insert(DECL_UID(parameter));
	if ((original && gimple_assign_load_p(SSA_NAME_DEF_STMT(original))) ||
	    resuming.count(DECL_UID(edge->callee->decl)))
		resuming.insert(DECL_UID(edge->caller->decl));
}

void find_sequence_checkers(void)
{
	cgraph_node *node;
	size_t known;

	do {
		known = checked_parameters.size() + resuming.size();
		FOR_EACH_FUNCTION_WITH_GIMPLE_BODY(node)
			for (cgraph_edge *edge = node->callees; edge; edge = edge->next_callee)
				visit_call(edge);
	} while (checked_parameters.size() + resuming.size() != known);
}

static struct sequence follow(tree original)
{
	struct sequence sequence = { {}, comes_from_elsewhere(original) };
	std::vector<tree> copies = { original };

	while (!copies.empty()) {
		tree copy = copies.back();
		imm_use_iterator uses;
		use_operand_p use;

		copies.pop_back();
		FOR_EACH_IMM_USE_FAST(use, uses, copy) {
			gimple *user = USE_STMT(use);

			if (is_copy(user))
				copies.push_back(gimple_assign_lhs(user));
			else if (checked_by(user) == copy)
				sequence.checks.insert(user);
			else if (is_gimple_call(user) || gimple_store_p(user) ||
				 gimple_code(user) == GIMPLE_PHI || gimple_code(user) == GIMPLE_RETURN)
				sequence.escapes = true;
		}
	}
	return sequence;
}

static void emit(gimple *before, location_t location, unsigned int step)
{
	seqlock_hook.insert(before, location, build_int_cst(unsigned_type_node, step));
	if (step == KSAN_SEQ_CHECKED && checks_stats)
		seqlock_hook.insert(before, location, build_int_cst(unsigned_type_node, KSAN_SEQ_PLAIN_WRITERS));
}

/* The blocks at whose start @original, which @home defines, may yet be checked. */
static std::set<basic_block> live_at_start(const struct sequence &sequence, basic_block home)
{
	std::vector<basic_block> pending;
	std::set<basic_block> live;

	pending.reserve(sequence.checks.size());
	for (const gimple *check : sequence.checks)
		pending.push_back(gimple_bb(check));
	while (!pending.empty()) {
		basic_block block = pending.back();

		pending.pop_back();
		if (block != home && live.insert(block).second)
			for (edge in : *block->preds)
				pending.push_back(in->src);
	}
	return live;
}

static gimple *last_check_in(basic_block block, const struct sequence &sequence)
{
	gimple_stmt_iterator at = gsi_last_bb(block);

	while (!sequence.checks.count(gsi_stmt(at)))
		gsi_prev(&at);
	return gsi_stmt(at);
}

/*
 * Opens a section where @original is defined, and closes it wherever its live range ends. One
 * with a single check needs that too, since the second check of another would end it early.
 */
static void bracket(tree original, const struct sequence &sequence)
{
	gimple *definition = SSA_NAME_DEF_STMT(original);
	basic_block home = gimple_bb(definition) ?: ENTRY_BLOCK_PTR_FOR_FN(cfun);
	const std::set<basic_block> live = live_at_start(sequence, home);
	const location_t location = gimple_location(*sequence.checks.begin());
	std::vector<gimple *> last_checks;
	std::vector<edge> exits;
	basic_block block;

	FOR_EACH_BB_FN(block, cfun) {
		const size_t before = exits.size();

		if (block != home && !live.count(block))
			continue;
		for (edge out : block->succs)
			if (!live.count(out->dest))
				exits.push_back(out);
		if (exits.size() - before == EDGE_COUNT(block->succs)) {
			exits.resize(before);
			last_checks.push_back(last_check_in(block, sequence));
		}
	}

	for (edge out : exits)
		if (!(out->flags & EDGE_COMPLEX))
			emit(anchor_on_edge(out), location, KSAN_SEQ_CLOSE);
	for (gimple *check : last_checks)
		emit(anchor_after(check), location, KSAN_SEQ_CLOSE);
	emit(gimple_bb(definition) ? definition : anchor_at_entry(), location, KSAN_SEQ_OPEN);
}

static void hook_lending(gcall *call)
{
	tree seqlock = seqlock_of(call);

	if (seqlock && (lends_any || is_kernels(seqlock)))
		emit(call, gimple_location(call), KSAN_SEQ_LENT);
	if (!lends_seqlock(call) || gimple_call_noreturn_p(call))
		return;

	emit(call, gimple_location(call), KSAN_SEQ_AWAY);
	emit(anchor_after(call), gimple_location(call), KSAN_SEQ_CHECKED);
	emit(anchor_after(call), gimple_location(call), KSAN_SEQ_BACK);
}

void instrument_seqlocks(void)
{
	std::set<unsigned int> done;

	/* The kernel's own inline functions are either checks themselves, or check only once. */
	if (is_from_kernel(current_function_decl))
		return;

	/* Another context may have begun the section, and left its reads to this one. */
	if (resuming.count(DECL_UID(current_function_decl)))
		emit(anchor_at_entry(), cfun->function_start_locus, KSAN_SEQ_CHECKED);

	for (gimple *stmt : statements()) {
		tree original = original_checked_by(stmt);

		if (gcall *call = dyn_cast<gcall *>(stmt))
			hook_lending(call);
		if (!original)
			continue;

		const struct sequence sequence = follow(original);
		gimple *definition = SSA_NAME_DEF_STMT(original);

		/* So may the caller, or the callee that has returned the number. */
		if (comes_from_elsewhere(original))
			emit(is_gimple_call(definition) ? anchor_after(definition) : anchor_at_entry(),
			     gimple_location(stmt), KSAN_SEQ_CHECKED);
		if (sequence.escapes)
			emit(stmt, gimple_location(stmt), KSAN_SEQ_CHECKED);
		else if (done.insert(SSA_NAME_VERSION(original)).second)
			bracket(original, sequence);
	}

	/* These come second, so that they lie inside the brackets. */
	for (gimple *stmt : statements()) {
		const gcall *call = dyn_cast<const gcall *>(stmt);

		if (call && calls_kernel(call, bare_begins))
			emit(stmt, gimple_location(stmt), KSAN_SEQ_BEGIN);
		if (call && calls_kernel(call, bare_checks))
			emit(anchor_after(stmt), gimple_location(stmt), KSAN_SEQ_END);
	}
}
