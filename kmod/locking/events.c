// SPDX-License-Identifier: GPL-2.0

#include <linux/sched/clock.h>

#include "locking/atomic.h"
#include "locking/graph.h"
#include "locking/events.h"
#include "locking/order.h"
#include "locking/ownership.h"
#include "hb/floor.h"
#include "hb/primitives.h"
#include "sampling/sampler.h"
#include "hb/sync.h"
#include "base/params.h"
#include "lib/intern.h"

static bool is_checked(const struct ksan_call *call)
{
	return call->context && READ_ONCE(ksan_enabled) && rcu_is_watching();
}

/* Even if it has been given no stack. */
static bool is_sampled(const struct ksan_call *call, const struct ksan_site *site)
{
	return site && !READ_ONCE(call->power->off);
}

static void hold(const struct ksan_call *call, bool shared, struct ksan_stack stack)
{
	struct ksan_lock_use use = ksan_lock_use_of(stack, ksan_call_name(call), call->detail, shared);

	ksan_lock_taken(&call->context->locks, call->object, &use);
}

/* A call that can't fail counts as holding its lock from here, which saves it a second hook. */
void ksan_locking(const struct ksan_call *call, bool shared)
{
	struct ksan_site *site;
	struct ksan_stack stack = ksan_call_stack(call, &site);
	u64 start;

	if (is_checked(call) && ksan_lock_sleeps(call->detail))
		ksan_check_sleeping(call, shared ? KSAN_TAKES_SHARED : KSAN_TAKES);
	if (is_checked(call) && ksan_check_locking(call, shared) && is_sampled(call, site)) {
		start = sched_clock();
		ksan_check_order(call, shared, &stack);
		ksan_sampler_charge(site, start, sched_clock());
	}
	if (!(call->detail & KSAN_LOCK_MAY_FAIL))
		hold(call, shared, stack);
}

void ksan_locked(const struct ksan_call *call, bool shared)
{
	const u64 start = READ_ONCE(call->power->off) ? 0 : sched_clock();
	struct ksan_site *site;

	if (call->detail & KSAN_LOCK_MAY_FAIL) {
		hold(call, shared, ksan_call_stack(call, &site));
		if (is_sampled(call, site))
			ksan_sampler_charge(site, start, sched_clock());
	}

	if (call->trusted && READ_ONCE(ksan_enabled))
		ksan_acquire(call->object, call->context, shared);
	else
		ksan_order_unseen(call->context, *call->name ? call->name : KSAN_NAMELESS_LOCK);
}

void ksan_unlocking(const struct ksan_call *call, bool shared)
{
	u64 now;

	if (is_checked(call))
		ksan_check_unlocking(call, shared);
	if (call->context)
		ksan_lock_released(&call->context->locks, call->object);
	if (!call->trusted || !READ_ONCE(ksan_enabled))
		return;

	now = atomic64_read(&ksan_now);
	ksan_note_release(call->context, call->object, 1, now);
	ksan_release(call->object, call->context, now, shared);
}

void ksan_lock_initialising(const struct ksan_call *call)
{
	struct ksan_site *site = NULL;
	struct ksan_stack stack;
	u32 initialised;
	u64 start;

	if (is_checked(call)) {
		ksan_check_initialising(call);
		stack = ksan_call_stack(call, &site);
	}
	if (call->context)
		ksan_lock_released(&call->context->locks, call->object);
	ksan_locks_end((unsigned long)call->object, 1, NULL, NULL);
	if (!is_sampled(call, site))
		return;

	start = sched_clock();
	initialised = ksan_store((const unsigned long *)&stack, sizeof(stack) / sizeof(long), true);
	if (ksan_graph_trylock()) {
		ksan_node_add(call->object, ksan_call_name(call), call->detail)->initialised =
			initialised;
		ksan_graph_unlock();
	}
	ksan_sampler_charge(site, start, sched_clock());
}

void ksan_lock_destroying(const struct ksan_call *call)
{
	if (is_checked(call))
		ksan_check_destroying(call->context, call->pc, KSAN_DESTROYS,
				      (struct ksan_subject) { call->object, ksan_call_name(call) },
				      call->detail);
	ksan_locks_end((unsigned long)call->object, 1, NULL, NULL);
}

static void check_free(const struct ksan_node *node, void *data)
{
	struct ksan_subject subject = { (const void *)node->lock, node->name };
	const struct ksan_call *free = data;
	struct ksan_context *context = free->context;

	if (!READ_ONCE(ksan_enabled) || ksan_lockstate(subject.lock, node->how).hold <= KSAN_HOLD_NONE)
		return;

	/* Only now, since most tasks that free something never need a context. */
	context = context ?: ksan_context();
	if (!context || (context->busy && !free->context))
		return;

	ksan_context_enter(context, NULL);
	ksan_check_destroying(context, free->pc, KSAN_FREES, subject, node->how);
	if (!free->context)
		ksan_context_leave(context);
}

void ksan_locks_freeing(unsigned long base, unsigned long size, unsigned long pc,
			struct ksan_context *context)
{
	ksan_locks_end(base, size, check_free, &(struct ksan_call) { .pc = pc, .context = context });
}
