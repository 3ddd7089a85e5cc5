// SPDX-License-Identifier: GPL-2.0
/* The steps that an access takes through the detectors, starting at ksan_examine_access(). */

#include <linux/sched/clock.h>

#include "arch/arch.h"
#include "base/params.h"
#include "base/stats.h"
#include "context/current.h"
#include "hb/unordered.h"
#include "hooks/examine.h"
#include "sampling/group.h"
#include "sampling/replay.h"
#include "sampling/sampler.h"
#include "sampling/site_stats.h"
#include "sampling/stack_budget.h"
#include "watchpoint/catch.h"
#include "watchpoint/policy.h"
#include "watchpoint/reorder.h"
#include "watchpoint/shadow.h"

static void examine_sampled(struct ksan_event *event, struct ksan_watchpoint **scope, bool claimed)
{
	struct ksan_site *site = &event->site->base;
	struct ksan_stack stack = ksan_save_stack_budgeted(event->context, site, event->pc);
	/* The sampler is not charged for the stack or for a stall, which have their own budgets. */
	u64 start = sched_clock();

	if (event->access.type & KSAN_ACCESS_WRITE)
		ksan_group_note_write(site->group);
	ksan_shadow_visit(event->context, &event->access, &event->misses);
	ksan_unordered_visit(event, &stack);
	ksan_site_stats_note(event);
	ksan_sampler_charge(site, start, sched_clock());

	/*
	 * Look for a watchpoint again: a reordered store sets its own only after the flag that led
	 * here. A claimant must not stall, since the owner is waiting to see what it stores.
	 */
	if (scope)
		*scope = ksan_catch_arm(event);
	else if (!claimed && !ksan_catch_check(event))
		ksan_consider_stall(event);
}

/* A reordered store was checked at its original site, so only try a watchpoint here. */
static void examine_reordered(struct ksan_event *event)
{
	const struct ksan_recent_stores *stores = &event->context->stores;
	u64 start = sched_clock();

	event->misses.sharer = 0;
	ksan_site_stats_note(event);
	ksan_shadow_visit(event->context, &event->access, &event->misses);
	ksan_sampler_charge(&event->site->base, start, sched_clock());

	/* A race is known by the original site. If that did not run, enable it for next time. */
	event->access.site = ksan_stores_find(stores, event->access.address);
	if (event->access.site && !ksan_stores_drained(stores))
		ksan_consider_stall(event);
	else if (event->misses.count)
		ksan_catch_enable_group(event->site, KSAN_ACCESS_WRITE, 0);
}

/* A run that is not @sampled can still claim a watchpoint. */
static void examine(struct ksan_event *event, bool sampled, struct ksan_watchpoint **scope)
{
	bool claimed;

	if (ksan_is_reordered(event->access.type)) {
		if (sampled)
			examine_reordered(event);
		return;
	}

	claimed = ksan_catch_check(event);
	if (sampled)
		examine_sampled(event, scope, claimed);
	if (event->access.type & KSAN_ACCESS_WRITE)
		ksan_stores_add(&event->context->stores, &event->access);
}

void ksan_examine_access(const void *address, unsigned long size, unsigned int type,
			 const struct ksan_access_info *info, const void *sp,
			 struct ksan_watchpoint **scope)
{
	struct ksan_event event;
	bool sampled;

	/* RCU guards ksan's tables, and does not watch an idle or offline CPU. */
	if (!rcu_is_watching())
		return;

	event.context = ksan_context();
	if (!event.context || event.context->busy)
		return;
	ksan_context_enter(event.context, sp);

	event.site = ksan_access_site(info, type);
	if (!event.site)
		goto out;

	ksan_count(accesses);
	sampled = ksan_sample(&event.site->base, ksan_watch_is_armed(&ksan_watchpoints,
							READ_ONCE(event.site->watch_id)));
	event.access = (struct ksan_access) {
		(unsigned long)address, size, type & KSAN_ACCESS_MASK, event.site->base.id,
		READ_ONCE(info->flag->name)
	};
	event.pc = info->pc;
	event.shown_pc = 0;

	if (sampled && ksan_is_replaying())
		ksan_replay_count(&event);
	if (ksan_regions_apply(&event.context->regions, &event.access.type) &&
	    READ_ONCE(ksan_enabled) && ksan_arch_is_kernel_range(event.access.address, size))
		examine(&event, sampled, scope);
out:
	ksan_context_leave(event.context);
}

void ksan_examine_scope_end(struct ksan_watchpoint *scope, unsigned long pc,
			    unsigned long begin_pc)
{
	struct ksan_context *context = (struct ksan_context *)scope->owner;

	ksan_context_enter(context, NULL);
	ksan_catch_disarm(scope, context, pc, begin_pc);
	ksan_context_leave(context);
}
