// SPDX-License-Identifier: GPL-2.0

#include "base/memory.h"
#include "base/stats.h"
#include "lib/intern.h"
#include "locking/exempt.h"
#include "locking/graph.h"
#include "locking/lockstate.h"
#include "locking/order.h"
#include "locking/ownership.h"

#define LONGEST_CYCLE	1024
#define MAX_STEPS	8192	/* of one search */
#define SIDE_WORDS	(sizeof(struct ksan_side) / sizeof(long))

/* The graph's lock protects these two. */
static struct ksan_side *cycle;
static u32 last_visit;

static atomic_t class_epoch;

/* A lock that is being taken. */
struct taking {
	const struct ksan_call *call;
	const struct ksan_stack *stack;
	struct ksan_lock_node *node;
	bool shared;
	unsigned int preempt_depth;	/* before the graph was locked */
};

void ksan_lock_classes_changed(struct ksan_context *context)
{
	unsigned int i;

	atomic_inc(&class_epoch);
	for (i = 0; context && i < context->locks.count; i++)
		context->locks.uses[i].reclassified = true;
}

static void describe(struct ksan_side *side, const struct taking *taking)
{
	const struct ksan_call *call = taking->call;

	ksan_side_here(side, call->context, taking->shared ? KSAN_TAKES_SHARED : KSAN_TAKES,
		       taking->stack, (struct ksan_subject) { call->object, ksan_call_name(call) });
}

/*
 * Whether a thread can wait on @next while others wait on the path to @node.
 * It can't if they need the same outer lock, and readers don't wait for readers.
 */
static bool can_follow(const struct ksan_lock_node *node, const struct ksan_lock_edge *next)
{
	return !(node->via->to_shared && next->from_shared) &&
	       !ksan_locksets_exclude(&node->outer_locks, &next->outer_locks);
}

static void reach(struct ksan_lock_node *parent, const struct ksan_lock_edge *edge)
{
	struct ksan_lock_node *node = edge->to;

	node->visit = last_visit;
	node->parent = parent;
	node->via = edge;
	node->next = NULL;
	node->outer_locks = edge->outer_locks;
	if (parent) {
		node->outer_locks.held |= parent->outer_locks.held;
		node->outer_locks.exclusive |= parent->outer_locks.exclusive;
	}
}

/* Looks, breadth first, for a way from the end of @first back to @start. */
static bool find_cycle(const struct ksan_lock_node *start, const struct ksan_lock_edge *first)
{
	struct ksan_lock_node *node, *last = first->to;
	struct ksan_lock_edge **link, *edge;
	unsigned int steps = 0;

	last_visit++;
	reach(NULL, first);
	for (node = last; node && steps < MAX_STEPS; node = node->next) {
		for (link = &node->edges; (edge = ksan_graph_live_edge(link));
		     link = &edge->next, steps++) {
			if (edge->to->visit == last_visit || !can_follow(node, edge) ||
			    (edge->to == start && edge->to_shared && first->from_shared))
				continue;

			reach(node, edge);
			if (edge->to == start)
				return true;
			last->next = edge->to;
			last = edge->to;
		}
	}
	if (node)
		ksan_count(dropped_lock_orders);
	return false;
}

/* Each side takes the lock that the next one holds. */
static void report_cycle(const struct ksan_lock_node *end)
{
	static const char detail[] = "each takes a lock that the next one holds";
	const struct ksan_lock_node *node;
	unsigned int length = 0, i;
	bool unproven = false;

	for (node = end; node; node = node->parent, length++)
		unproven |= node->via->unproven || node->via->epoch != atomic_read(&class_epoch) ||
			    ksan_may_be_exempt(KSAN_FROM_ORDER, &node->via->side.stack);
	if (length > LONGEST_CYCLE) {
		ksan_count(dropped_lock_orders);
		return;
	}

	for (node = end, i = length; node; node = node->parent)
		cycle[--i] = node->via->side;
	if (unproven)
		ksan_suspect(KSAN_LOCK_ORDER, detail, cycle, length);
	else if (!ksan_observed_before(KSAN_LOCK_ORDER, cycle[0].stack.pc, cycle[1].stack.pc))
		ksan_observe(KSAN_LOCK_ORDER, detail, cycle, length);
}

/* Whether @edge could be part of every deadlock that @wanted could. */
static bool covers(const struct ksan_lock_edge *edge, const struct ksan_lock_edge *wanted)
{
	return edge->to == wanted->to && edge->from_shared <= wanted->from_shared &&
	       edge->to_shared <= wanted->to_shared && edge->unproven <= wanted->unproven &&
	       !(edge->outer_locks.held & ~wanted->outer_locks.held) &&
	       !(edge->outer_locks.exclusive & ~wanted->outer_locks.exclusive);
}

static void add_edge(struct ksan_lock_node *from, const struct ksan_lock_edge *wanted,
		     const struct taking *taking)
{
	struct ksan_lock_edge **link, *edge;

	for (link = &from->edges; (edge = ksan_graph_live_edge(link)); link = &edge->next)
		if (covers(edge, wanted))
			break;

	if (edge)
		edge->epoch = atomic_read(&class_epoch);

	/* An edge that has closed a cycle is searched from again, so that the report counts repeats. */
	if (edge && !edge->closes_cycle)
		return;

	if (!edge) {
		edge = ksan_graph_add_edge(from, wanted->to);
		if (!edge)
			return;
		edge->from_shared = wanted->from_shared;
		edge->to_shared = wanted->to_shared;
		edge->epoch = atomic_read(&class_epoch);
		edge->unproven = wanted->unproven;
		edge->outer_locks = wanted->outer_locks;
		describe(&edge->side, taking);
	}

	edge->closes_cycle = find_cycle(from, edge);
	if (edge->closes_cycle)
		report_cycle(from);
}

static void add_edges(const struct taking *taking)
{
	struct ksan_context *context = taking->call->context;
	const struct ksan_held_locks *held = &context->locks;
	const u32 serial = taking->node->serial;
	unsigned int i;

	/* A list that has overflowed may lack an outer lock that makes the order safe. */
	for (i = 0; i < held->count && !held->overflowed; i++) {
		const struct ksan_lock_use *use = &held->uses[i];
		struct ksan_lock_node *from = NULL;
		struct ksan_lock_edge wanted = {
			.to = taking->node,
			.from_shared = use->shared,
			.to_shared = taking->shared,
			.unproven = use->reclassified ||
				    !ksan_still_holds(context, held->locks[i], use, taking->preempt_depth),
			.outer_locks = ksan_lockset_except(held, held->locks[i]),
		};

		if (!(use->lock_flags & KSAN_LOCK_NESTED) && ksan_may_hold(context, held->locks[i], use))
			from = ksan_graph_node(held->locks[i], use->name, use->lock_flags);

		/* Adding the held lock's node may have evicted the other's. */
		if (from && from != taking->node && taking->node->serial == serial)
			add_edge(from, &wanted, taking);
	}
}

static const struct ksan_side *side_of(const struct ksan_lock_usage *usage)
{
	const unsigned long *words;

	return ksan_interned(usage->side, &words) ? (const struct ksan_side *)words : NULL;
}

static bool is_stale(const struct ksan_lock_usage *usage)
{
	return usage->epoch != atomic_read(&class_epoch);
}

/* The depot never frees, so a side goes there without what differs from one lock to the next. */
static void save_usage(struct ksan_lock_usage *usage, const struct taking *taking)
{
	struct ksan_side *side = memset(cycle, 0, sizeof(*cycle));

	describe(side, taking);
	usage->thread = side->thread;
	usage->epoch = atomic_read(&class_epoch);
	side->access.address = 0;
	memset(&side->thread, 0, sizeof(side->thread));
	usage->side = ksan_intern((const unsigned long *)side, SIDE_WORDS, true);
	if (!usage->side)
		ksan_count(dropped_lock_orders);
}

static void add_usage(const struct taking *taking, enum ksan_level level, enum ksan_usage usage)
{
	const char *detail = level == KSAN_HARDIRQ ?
			     "the lock is taken in a hard interrupt, and elsewhere with interrupts on" :
			     "the lock is taken in a softirq, and elsewhere with softirqs on";
	struct ksan_lock_usage *usages = taking->node->usages[level - KSAN_SOFTIRQ];
	const struct ksan_side *own = side_of(&usages[usage]), *other = side_of(&usages[!usage]);

	if (!own || is_stale(&usages[usage]) || (own->access.action == KSAN_TAKES_SHARED && !taking->shared))
		save_usage(&usages[usage], taking);
	if (!other || (other->access.action == KSAN_TAKES_SHARED && taking->shared) ||
	    ksan_observed_before(KSAN_LOCK_ORDER, taking->stack->pc, other->stack.pc))
		return;

	describe(&cycle[usage], taking);
	cycle[!usage] = *other;
	cycle[!usage].access.address = cycle[usage].access.address;
	cycle[!usage].thread = usages[!usage].thread;
	if (is_stale(&usages[!usage]) || ksan_may_be_exempt(KSAN_FROM_ORDER, taking->stack))
		ksan_suspect(KSAN_LOCK_ORDER, detail, cycle, 2);
	else
		ksan_observe(KSAN_LOCK_ORDER, detail, cycle, 2);
}

static void add_usages(const struct taking *taking)
{
	const struct ksan_call *call = taking->call;
	unsigned int level = interrupt_context_level();

	if (level == KSAN_SOFTIRQ || level == KSAN_HARDIRQ)
		add_usage(taking, level, KSAN_IN_IRQ);
	if (level >= KSAN_HARDIRQ || irqs_disabled() || (call->detail & KSAN_LOCK_MASKS_IRQ) ||
	    call->context->locks.disabled_lines)
		return;

	add_usage(taking, KSAN_HARDIRQ, KSAN_IRQ_ENABLED);
	if (!softirq_count() && !(call->detail & KSAN_LOCK_MASKS_BH))
		add_usage(taking, KSAN_SOFTIRQ, KSAN_IRQ_ENABLED);
}

void ksan_check_order(const struct ksan_call *call, bool shared, const struct ksan_stack *stack)
{
	struct taking taking = { call, stack, NULL, shared, ksan_preempt_depth() };

	/*
	 * To lockdep a lock with a nesting annotation is another lock than the same one without,
	 * and a hold that is taken for another task is in no order at all.
	 */
	if (ksan_lock_kind(call->detail) == KSAN_LOCK_OTHER ||
	    (call->detail & (KSAN_LOCK_NESTED | KSAN_LOCK_NON_OWNER)) ||
	    ksan_lockdep_is_off(&call->context->locks) || !ksan_lock_is_known(call->object))
		return;

	/* Prune first, so that saving a side below cannot change the list under add_edges(). */
	ksan_locks_prune(&call->context->locks);
	if (!ksan_graph_trylock())
		return;

	taking.node = ksan_graph_node(call->object, ksan_call_name(call), call->detail);
	/* A lock that was exempted when it was initialised is left out wherever it is taken. */
	if (taking.node && (taking.node->lock_flags & KSAN_LOCK_NESTED))
		taking.node = NULL;
	if (taking.node && ksan_lock_spins(call->detail))
		add_usages(&taking);
	if (taking.node)
		add_edges(&taking);
	ksan_graph_unlock();
}

int ksan_lock_order_init(void)
{
	cycle = ksan_memory_take(LONGEST_CYCLE, sizeof(*cycle));
	return cycle ? ksan_graph_init() : -ENOMEM;
}
