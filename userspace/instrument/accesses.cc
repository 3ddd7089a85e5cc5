// SPDX-License-Identifier: GPL-2.0
/* Finds a function's memory accesses and gives each a site. */

#include "accesses.hh"

#include "anchors.hh"
#include "arch.hh"
#include "atomics.hh"
#include "decls.hh"
#include "extent.hh"
#include "lockless.hh"
#include "model_hook.hh"
#include "models.hh"
#include "names.hh"
#include "paths.hh"
#include "reorder.hh"

struct site {
	gimple *stmt;
	tree ref;		/* the memory operand, if the access has one */
	struct extent extent;
	tree type;
	gimple *after;		/* what the site follows, if it does not come before @stmt */
	tree address;		/* the address after @after, if not the extent's */
};

/* The state of a walk through the function's statements, one basic block at a time. */
struct walk {
	auto_vec<site> sites;
	std::vector<gcall *> redundant;
	const gimple *ignored_until;	/* the end of the data_race() that the walk is in */
	unsigned int run;		/* first site since the last call or asm */
	bool released;			/* kcsan_release() came last */
	bool instrumented;
};

/* The positions of the arguments of the kernel's __kcsan_check_access(). */
enum { CHECK_ADDRESS, CHECK_SIZE, CHECK_TYPE };

/* The positions of the arguments of memcpy() and memmove(), and of memset() but for the source. */
enum { MEM_TARGET, MEM_SOURCE, MEM_SIZE };

static tree access_type(int flags)
{
	return build_int_cst(integer_type_node, flags);
}

static bool has_type(const site &site, int flags)
{
	return TREE_CODE(site.type) == INTEGER_CST && tree_to_shwi(site.type) == flags;
}

static bool same_line(const gimple *a, const gimple *b)
{
	return gimple_block(a) == gimple_block(b) && gimple_lineno(a) == gimple_lineno(b);
}

/* Makes "x += y" one site, before its load. */
static bool merge_update(struct walk &walk, gimple *store, tree ref, const struct extent &extent)
{
	for (unsigned int i = walk.sites.length(); i-- > walk.run;) {
		site &load = walk.sites[i];

		if (!load.ref || !has_type(load, 0) || !same_line(load.stmt, store))
			return false;
		if (operand_equal_p(load.ref, ref)) {
			load.type = access_type(KSAN_ACCESS_WRITE | KSAN_ACCESS_COMPOUND);
			load.extent = extent;
			return true;
		}
	}
	return false;
}

/* atomic_read() and the like announce their access, then make it volatile. */
static bool was_announced(struct walk &walk, int flags, const struct extent &extent)
{
	if (walk.sites.length() == walk.run)
		return false;

	const site &last = walk.sites.last();

	if (last.ref || !has_type(last, flags) || !operand_equal_p(last.extent.size, extent.size))
		return false;
	walk.run = walk.sites.length();
	return true;
}

static void visit_operand(struct walk &walk, gimple *stmt, tree ref, bool write)
{
	int flags = write ? KSAN_ACCESS_WRITE : 0;
	bool after = write && is_gimple_call(stmt);
	struct extent extent;

	if (!walk.instrumented || !extent_of(stmt, ref, write, &extent))
		return;

	const enum lockless lockless = lockless_access(stmt, ref, write);

	if (lockless == LOCKLESS_IGNORED || lockless == LOCKLESS_ACQUIRE)
		return;

	if (lockless == LOCKLESS_MARKED || TREE_THIS_VOLATILE(ref)) {
		flags |= KSAN_ACCESS_MARKED;
		if (was_announced(walk, flags, extent))
			return;
	} else if (write && !after && merge_update(walk, stmt, ref, extent)) {
		return;
	}
	walk.sites.safe_push({ stmt, ref, extent, access_type(flags), after ? stmt : NULL, NULL_TREE });
}

static void visit_range(struct walk &walk, gcall *call, tree address, tree size, tree type)
{
	if (may_be_shared(address) && !integer_zerop(size))
		walk.sites.safe_push({ call, NULL_TREE, { address, size }, type, NULL, NULL_TREE });
}

/* __no_kcsan silences a function's atomics, but not what it asserts. */
static void visit_check(struct walk &walk, gcall *call)
{
	tree type = gimple_call_arg(call, CHECK_TYPE);

	/* A release is meant to be seen by others, even if it is not atomic. */
	if (walk.released)
		type = fold_build2(BIT_IOR_EXPR, TREE_TYPE(type), type,
				   access_type(KSAN_ACCESS_MARKED));

	walk.redundant.push_back(call);
	if (walk.instrumented ||
	    (TREE_CODE(type) == INTEGER_CST && (tree_to_shwi(type) & KSAN_ACCESS_ASSERT)))
		visit_range(walk, call, gimple_call_arg(call, CHECK_ADDRESS),
			    gimple_call_arg(call, CHECK_SIZE), type);
}

static bool calls(const gcall *call, const char *function)
{
	const char *name = callee_name(call);

	for (const char *prefix : { "__builtin_", "__" })
		if (startswith(name, prefix))
			name += strlen(prefix);
	return !strcmp(name, function) && gimple_call_num_args(call) == 3;
}

/* Marks the plain stores with no barrier before a store to a flag, which does not release them. */
static void visit_flag_store(struct walk &walk)
{
	for (unsigned int i = walk.run; i < walk.sites.length(); i++) {
		site &store = walk.sites[i];

		if (store.ref && has_type(store, KSAN_ACCESS_WRITE))
			store.type = access_type(KSAN_ACCESS_WRITE | KSAN_ACCESS_UNFENCED);
	}
}

/* Corrects the type of an announced atomic, as only its instruction shows if it always stores. */
static void visit_asm(struct walk &walk, const gasm *code)
{
	const int store = KSAN_ACCESS_MARKED | KSAN_ACCESS_WRITE;
	const char *text = gimple_asm_string(code);

	for (unsigned int i = walk.run; i < walk.sites.length(); i++) {
		site &atomic = walk.sites[i];

		if (atomic.ref || !*text)
			continue;
		if (arch_is_compare_exchange(text) && has_type(atomic, store))
			atomic.type = access_type(store | KSAN_ACCESS_COMPOUND);
		else if (!arch_may_not_change(text) && gimple_vdef(code) &&
			 has_type(atomic, store | KSAN_ACCESS_COMPOUND))
			atomic.type = access_type(store);
	}

	walk.run = walk.sites.length();
	walk.released = !strcmp(text, KSAN_MARK_RELEASE);
}

/* A data_race() with no call inside needs no hooks: it simply has no sites. */
static bool skip_data_race(struct walk &walk, gcall *begin)
{
	gimple_stmt_iterator at = gsi_for_stmt(begin);

	do
		gsi_next(&at);
	while (!gsi_end_p(at) && !is_gimple_call(gsi_stmt(at)));

	gcall *end = gsi_end_p(at) ? NULL : as_a<gcall *>(gsi_stmt(at));

	if (!end || strcmp(callee_name(end), "kcsan_enable_current_nowarn") != 0)
		return false;
	walk.redundant.insert(walk.redundant.end(), { begin, end });
	walk.ignored_until = end;
	return true;
}

static void visit_call(struct walk &walk, gcall *call)
{
	bool copies = calls(call, "memcpy") || calls(call, "memmove");
	struct extent extent;
	int type;

	if (calls(call, "kcsan_check_access")) {
		visit_check(walk, call);
		return;
	}
	if (!strcmp(callee_name(call), "kcsan_disable_current") && skip_data_race(walk, call))
		return;
	if (hooked_effect(call) >= 0)
		complete_model(call);
	/* An uninstrumented function does not raise the floor, so its hooks must. */
	if (hooked_effect(call) >= 0 && !walk.instrumented)
		mark_model_stale(call);
	if (hooked_effect(call) == KSAN_STORE)
		visit_flag_store(walk);
	if (walk.instrumented && atomic_access(call, &extent, &type))
		visit_range(walk, call, extent.address, extent.size, access_type(type));
	if (gimple_call_internal_p(call) && !is_atomic_builtin(call))
		return;

	if (walk.instrumented && copies)
		visit_range(walk, call, gimple_call_arg(call, MEM_SOURCE),
			    gimple_call_arg(call, MEM_SIZE), access_type(0));
	if (walk.instrumented && (copies || calls(call, "memset")))
		visit_range(walk, call, gimple_call_arg(call, MEM_TARGET),
			    gimple_call_arg(call, MEM_SIZE), access_type(KSAN_ACCESS_WRITE));

	for (unsigned int i = 0; i < gimple_call_num_args(call); i++)
		visit_operand(walk, call, gimple_call_arg(call, i), false);
	if (gimple_call_lhs(call))
		visit_operand(walk, call, gimple_call_lhs(call), true);
	walk.run = walk.sites.length();
}

/* Whether @store is the compiler's zeroing of a local, which the source does not ask for. */
static bool is_auto_init(const gimple *store)
{
	tree value = gimple_assign_rhs1(store);

	return TREE_CODE(value) == SSA_NAME &&
	       gimple_call_internal_p(SSA_NAME_DEF_STMT(value), IFN_DEFERRED_INIT);
}

static void visit(struct walk &walk, gimple *stmt)
{
	if (stmt == walk.ignored_until)
		walk.ignored_until = NULL;
	if (walk.ignored_until)
		return;

	if (gcall *call = dyn_cast<gcall *>(stmt)) {
		visit_call(walk, call);
		walk.released = false;
	} else if (gimple_code(stmt) == GIMPLE_ASM && !hidden_pointer(stmt)) {
		visit_asm(walk, as_a<gasm *>(stmt));
	} else if (gimple_assign_single_p(stmt) && !gimple_clobber_p(stmt) && !is_auto_init(stmt)) {
		visit_operand(walk, stmt, gimple_assign_rhs1(stmt), false);
		visit_operand(walk, stmt, gimple_assign_lhs(stmt), true);
	}
}

static bool is_plain_store(const site &site)
{
	return site.ref && !site.after &&
	       (tree_to_shwi(site.type) & (KSAN_ACCESS_WRITE | KSAN_ACCESS_MARKED)) == KSAN_ACCESS_WRITE;
}

/* Gives a plain store a second site after each marked store that may overtake it. */
static void add_reordered(struct walk &walk)
{
	std::map<const gimple *, site> stores;

	for (const site &site : walk.sites)
		if (is_plain_store(site))
			stores[site.stmt] = site;

	for (gimple *marked : statements()) {
		size_t count = 0;

		if (!is_relaxed_store(marked))
			continue;
		/* Most functions have no marked store. GCC does nothing on a second call. */
		calculate_dominance_info(CDI_DOMINATORS);
		for (const overtaken &earlier : overtaken_by(marked)) {
			if (!stores.count(earlier.stmt) || ++count > KSAN_MAX_REORDERED)
				continue;

			site again = stores.at(earlier.stmt);

			again.type = access_type((int)tree_to_shwi(again.type) | KSAN_ACCESS_REORDERED);
			again.address = address_after(marked, earlier, again.extent.address);
			again.after = marked;
			walk.sites.safe_push(again);
		}
	}
	free_dominance_info(CDI_DOMINATORS);
}

struct accesses find_accesses(bool instrumented)
{
	std::vector<site_call> calls;
	struct walk walk;
	basic_block block;

	walk.instrumented = instrumented;
	walk.ignored_until = NULL;
	FOR_EACH_BB_FN(block, cfun) {
		walk.run = walk.sites.length();
		walk.released = false;
		for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at))
			visit(walk, gsi_stmt(at));
	}
	add_reordered(walk);

	for (const site &site : walk.sites) {
		std::string name = name_of(site.ref ? site.ref : site.extent.address);
		int group = name.empty() ? 0 : (int)(htab_hash_string(name.c_str()) %
						     KSAN_GROUP_LIMIT);
		tree type = fold_build2(BIT_IOR_EXPR, integer_type_node, site.type,
					access_type(group << KSAN_GROUP_SHIFT));

		calls.push_back({ site.after ? anchor_after(site.after) : anchor_before(site.stmt),
				  gimple_location(site.stmt), site.address ?: site.extent.address,
				  site.extent.size, type, access_name(site.stmt, site.ref, site.extent) });
	}
	return { calls, walk.redundant };
}
