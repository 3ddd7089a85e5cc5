// SPDX-License-Identifier: GPL-2.0

#include <linux/sched/clock.h>
#include <linux/sched/task_stack.h>

#include "base/params.h"
#include "context/current.h"
#include "context/storage.h"
#include "hb/heap.h"
#include "lib/intern.h"
#include "locking/atomic.h"
#include "locking/exempt.h"
#include "locking/graph.h"
#include "locking/operations.h"
#include "locking/order.h"
#include "locking/ownership.h"
#include "sampling/sampler.h"

static bool is_checked(const struct ksan_call *call)
{
	return call->context && READ_ONCE(ksan_enabled) && rcu_is_watching() &&
	       ksan_stack_has_room();
}

/* A site that is still enabled counts as sampled, even if the budget gave it no stack. */
static bool is_sampled(const struct ksan_call *call, const struct ksan_site *site)
{
	return site && !READ_ONCE(call->site_flag->disabled);
}

static void hold(const struct ksan_call *call, bool shared, struct ksan_stack stack, bool taken)
{
	struct ksan_lock_use use = ksan_lock_use_of(stack, ksan_call_name(call), call->detail, shared);
	struct ksan_lock_mark mark = ksan_lock_mark_now(false);

	if (ksan_lockdep_is_off(&call->context->locks))
		use.lock_flags |= KSAN_LOCK_NESTED | KSAN_LOCK_NON_OWNER;
	if (taken) {
		mark.was_free = !shared || ksan_lockstate(call->object, call->detail).one_reader;
		mark.depth -= use.spins;
		mark.returned = true;
	} else {
		mark.was_free = ksan_lock_is_free(call->object, call->detail);
	}
	ksan_lock_taken(&call->context->locks, call->object, &use, mark);
}

void ksan_locking(const struct ksan_call *call, bool shared)
{
	struct ksan_site *site;
	struct ksan_stack stack = ksan_call_stack(call, &site);
	u64 start;

	if (is_checked(call) && ksan_lock_sleeps(call->detail))
		ksan_check_sleeping(call, shared ? KSAN_TAKES_SHARED : KSAN_TAKES, false);
	if (is_checked(call) && ksan_check_locking(call, shared) && is_sampled(call, site)) {
		start = sched_clock();
		ksan_check_order(call, shared, &stack);
		ksan_sampler_charge(site, start, sched_clock());
	}
	if (!(call->detail & KSAN_LOCK_MAY_FAIL))
		hold(call, shared, stack, false);
}

void ksan_locked(const struct ksan_call *call, bool shared)
{
	struct ksan_site *site;
	u64 start;

	if (!(call->detail & KSAN_LOCK_MAY_FAIL))
		return;

	start = READ_ONCE(call->site_flag->disabled) ? 0 : sched_clock();
	hold(call, shared, ksan_call_stack(call, &site), true);
	if (is_sampled(call, site))
		ksan_sampler_charge(site, start, sched_clock());
}

void ksan_unlocking(const struct ksan_call *call, bool shared)
{
	if (is_checked(call))
		ksan_check_unlocking(call, shared);
	if (call->context)
		ksan_lock_released(&call->context->locks, call->object, call->detail);
}

void ksan_downgrading(const struct ksan_call *call)
{
	if (is_checked(call))
		ksan_check_unlocking(call, false);
	if (call->context)
		ksan_lock_downgraded(&call->context->locks, call->object, call->detail);
}

void ksan_lock_initialising(const struct ksan_call *call)
{
	struct ksan_site *site = NULL;
	struct ksan_lock_node *node;
	struct ksan_stack stack;
	u32 initialised;
	u64 start;

	if (is_checked(call)) {
		ksan_check_initialising(call);
		stack = ksan_call_stack(call, &site);
	}
	if (call->context)
		ksan_lock_forget(&call->context->locks, call->object);
	ksan_graph_forget((unsigned long)call->object, 1, NULL, NULL);
	if (call->detail & KSAN_LOCK_NESTED)
		return ksan_lock_exempt(call->object, call->detail);
	if (!is_sampled(call, site))
		return;

	start = sched_clock();
	initialised = ksan_intern((const unsigned long *)&stack, sizeof(stack) / sizeof(long), true);
	if (ksan_graph_trylock()) {
		node = ksan_graph_add_node(call->object, ksan_call_name(call), call->detail);
		node->initialised = initialised;
		/* Nothing shows the end of a lock on a stack, and another may take its place. */
		if (object_is_on_stack(call->object))
			node->lock_flags |= KSAN_LOCK_NESTED;
		ksan_graph_unlock();
	}
	ksan_sampler_charge(site, start, sched_clock());
}

void ksan_lock_exempt(const void *lock, unsigned int lock_flags)
{
	if (!ksan_lock_is_known(lock))
		return;
	if (!ksan_graph_trylock())
		return ksan_lock_exempted(KSAN_FROM_ORDER);

	ksan_graph_add_node(lock, 0, lock_flags | KSAN_LOCK_NESTED);
	ksan_graph_unlock();
}

void ksan_lock_destroying(const struct ksan_call *call)
{
	if (is_checked(call))
		ksan_check_destroying(call->context, call->pc, KSAN_DESTROYS,
				      (struct ksan_subject) { call->object, ksan_call_name(call) },
				      call->detail, ksan_preempt_depth());
	ksan_graph_forget((unsigned long)call->object, 1, NULL, NULL);
}

/* Who frees the locks. */
struct freeing {
	unsigned long pc;
	struct ksan_context *context;
};

static void check_free(const struct ksan_lock_node *node, void *data)
{
	struct ksan_subject subject = { (const void *)node->lock, node->name };
	const struct freeing *free = data;
	struct ksan_context *context = free->context;
	struct ksan_lock_use use;

	if (!READ_ONCE(ksan_enabled) ||
	    ksan_lockstate(subject.lock, node->lock_flags).hold <= KSAN_HOLD_NONE ||
	    !ksan_stack_has_room())
		return;

	/* The context is looked up this late, since most tasks that free something never need one. */
	context = context ?: ksan_context();
	if (!context || (context->busy && !free->context))
		return;

	/* An RCU reader may lock a typesafe object, only to find that it has been freed. */
	if (!ksan_lock_find(&context->locks, subject.lock, &use) &&
	    ksan_cache_may_be_typesafe(ksan_own_cache_of(subject.lock)))
		return;

	ksan_context_enter(context, NULL);
	/* A free with no context is seen in a tracepoint, which has disabled preemption once more. */
	ksan_check_destroying(context, free->pc, KSAN_FREES, subject, node->lock_flags,
			      ksan_preempt_depth() - (!free->context && ksan_preempt_depth()));
	if (!free->context)
		ksan_context_leave(context);
}

void ksan_locks_freeing(unsigned long base, unsigned long size, unsigned long pc,
			struct ksan_context *context)
{
	ksan_graph_forget(base, size, check_free, &(struct freeing) { pc, context });
}
