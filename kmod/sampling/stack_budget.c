// SPDX-License-Identifier: GPL-2.0

#include <linux/sched/clock.h>

#include "base/params.h"
#include "base/stats.h"
#include "lib/budget.h"
#include "sampling/stack_budget.h"

/* Hot sites and locks have budgets of their own, so that they cannot starve new accesses. */
enum stack_budget { HOT, COLD_LOCK, COLD, NR_BUDGETS };

/* Each CPU's time that a budget has, in parts of 10,000. */
static const unsigned int shares[NR_BUDGETS] = { [HOT] = 100, [COLD_LOCK] = 100, [COLD] = 400 };
#define THOROUGH_SHARE 2000

static DEFINE_PER_CPU(struct ksan_budget, budgets[NR_BUDGETS]);

/*
 * If no instrumented function was entered since the last stack, and the caller's frame is
 * where it was then, this is still the same call of the same function.
 */
static bool callers_are_the_same(const struct ksan_context *context)
{
	return context->stack_cache.sp == context->hook_sp && ksan_ring_has_sentinel(&context->ring);
}

static enum stack_budget budget_of(const struct ksan_site *site)
{
	if (!READ_ONCE(site->cold))
		return HOT;
	return READ_ONCE(site->policy) == KSAN_SAMPLE_LOCK ? COLD_LOCK : COLD;
}

struct ksan_stack ksan_save_stack_budgeted(struct ksan_context *context, struct ksan_site *site,
					   unsigned long pc)
{
	const enum stack_budget which = budget_of(site);
	struct ksan_budget *budget = raw_cpu_ptr(&budgets[which]);
	unsigned int saved = READ_ONCE(site->stacks);
	struct ksan_stack stack = ksan_stack_of_pc(pc);
	unsigned int share = READ_ONCE(ksan_thorough) ? THOROUGH_SHARE : shares[which];
	u64 start = sched_clock();

	/* A lock's rank grows slowly, since a few sites may make every edge of a cycle. */
	if (!ksan_budget_allows(budget, share, start, which == COLD_LOCK ? saved / 64 : saved)) {
		ksan_count(dropped_trails);
		return stack;
	}

	if (callers_are_the_same(context)) {
		stack.callers = context->stack_cache.callers;
	} else {
		stack = ksan_stack_save(pc, context->scratch, true);
		context->stack_cache = (struct ksan_stack_cache) { context->hook_sp, stack.callers };
		ksan_ring_set_sentinel(&context->ring);
	}

	WRITE_ONCE(site->stacks, min(saved + 1, (unsigned int)U16_MAX));
	ksan_budget_spend(budget, share, start, ksan_own_time(start, sched_clock()));
	return stack;
}
