// SPDX-License-Identifier: GPL-2.0
/* The path of an access whose site is on. */

#include <linux/sched/clock.h>

#include "arch/arch.h"
#include "hooks/examine.h"
#include "sampling/group.h"
#include "hb/heap.h"
#include "watchpoint/pair.h"
#include "context/regions.h"
#include "sampling/replay.h"
#include "sampling/sampler.h"
#include "watchpoint/shadow.h"
#include "watchpoint/policy.h"
#include "hb/sync.h"
#include "watchpoint/reorder.h"
#include "sampling/stack_budget.h"
#include "watchpoint/debugreg.h"
#include "hb/unordered.h"
#include "hb/past_access.h"
#include "base/params.h"
#include "base/stats.h"

static void examine(struct ksan_event *event, struct ksan_watchpoint **scope, bool claimed)
{
	struct ksan_stack stack = ksan_trail(event->context, event->site, event->pc);
	/* Taking a stack has a budget of its own, as a stall has. */
	u64 start = sched_clock();

	if (event->access.type & KSAN_ACCESS_WRITE)
		ksan_group_note_write(event->site->group);
	ksan_shadow_visit(event->context, &event->access, &event->misses);
	ksan_unordered_visit(event, &stack);
	ksan_facts_note(event);
	ksan_sampler_charge(event->site, start, sched_clock());

	if (scope)
		*scope = ksan_caught_arm(event);
	else if (!claimed)	/* the other side is waiting to see what this one stores */
		ksan_steer(event);
}

/* Such a store has had its turn at all but a stall. */
static void examine_reordered(struct ksan_event *event)
{
	const struct ksan_stores *stores = &event->context->stores;
	u64 start = sched_clock();

	event->misses.sharer = 0;
	ksan_facts_note(event);
	ksan_shadow_visit(event->context, &event->access, &event->misses);
	ksan_sampler_charge(event->site, start, sched_clock());

	/* A race is known by the first site, wherever it is caught. */
	event->access.site = ksan_stores_find(stores, event->access.address);
	if (event->access.site && !ksan_stores_landed(stores))
		ksan_steer(event);
	else if (event->misses.count)	/* so that its first site runs next time */
		ksan_group_open(event->site->group, KSAN_ACCESS_WRITE, 0);
}

static void judge(struct ksan_event *event, bool sampled, struct ksan_watchpoint **scope)
{
	bool claimed;

	if (ksan_is_reordered(event->access.type)) {
		if (sampled)
			examine_reordered(event);
		return;
	}

	claimed = ksan_caught_check(event);
	if (sampled)
		examine(event, scope, claimed);
	if (event->access.type & KSAN_ACCESS_WRITE)
		ksan_stores_add(&event->context->stores, &event->access);
}

void ksan_detect_access(const void *address, unsigned long size, unsigned int type,
			const struct ksan_place *place, const void *sp,
			struct ksan_watchpoint **scope)
{
	struct ksan_event event;
	bool sampled;

	/* Idle and offline CPUs are unknown to RCU, which guards our tables. */
	if (!rcu_is_watching())
		return;

	event.context = ksan_context();
	if (!event.context || event.context->busy)
		return;
	ksan_context_enter(event.context, sp);

	event.site = ksan_site_get(place, type);
	if (!event.site)
		goto out;

	ksan_count(accesses);
	sampled = ksan_sample(event.site,
			      ksan_watch_is_armed(&ksan_watchpoints, READ_ONCE(event.site->ticket)));
	event.access = (struct ksan_access) {
		(unsigned long)address, size, type & KSAN_ACCESS_MASK, event.site->id,
		READ_ONCE(place->power->name)
	};
	event.pc = place->pc;
	event.top = 0;

	if (sampled && ksan_is_replaying())
		ksan_replay_count(&event);
	if (ksan_regions_apply(&event.context->regions, &event.access.type) &&
	    READ_ONCE(ksan_enabled) && ksan_arch_is_kernel_range(event.access.address, size))
		judge(&event, sampled, scope);
out:
	ksan_context_leave(event.context);
}

void ksan_detect_scope_end(struct ksan_watchpoint *scope, unsigned long pc,
			   unsigned long begin_pc)
{
	struct ksan_context *context = (struct ksan_context *)scope->owner;

	ksan_context_enter(context, NULL);
	ksan_caught_release(scope, context, pc, begin_pc);
	ksan_context_leave(context);
}

/* No release is followed while ksan is off, so nothing from before may be judged afterwards. */
void ksan_detect_enable(bool on)
{
	if (on && !READ_ONCE(ksan_enabled))
		ksan_witnesses_void_all();
	/* Whoever sees ksan on sees the above. */
	smp_store_release(&ksan_enabled, on);
}

int ksan_detect_init(void)
{
	return ksan_site_init() ?: ksan_group_init() ?: ksan_pair_init() ?: ksan_sync_init() ?:
	       ksan_witness_init() ?: ksan_shadow_init() ?: ksan_heap_init() ?:
	       ksan_replay_init();
}

void ksan_detect_exit(void)
{
	ksan_replay_exit();
	ksan_trap_exit();
	ksan_sampler_exit();
}
