// SPDX-License-Identifier: GPL-2.0

#include <linux/sched/clock.h>

#include "lib/budget.h"
#include "sampling/stack_budget.h"
#include "base/params.h"
#include "base/stats.h"

/* So that neither hot code nor locks leave nothing for the accesses that are new. */
enum purse { HOT, COLD_LOCK, COLD, PURSES };

static const unsigned int shares[PURSES] = { [HOT] = 100, [COLD_LOCK] = 100, [COLD] = 400 };

static DEFINE_PER_CPU(struct ksan_budget, budgets[PURSES]);

#define THOROUGH_SHARE 2000

/*
 * If no watched function was entered since the last stack, and ours is as deep
 * as it was then, it is still the same call of the same function.
 */
static bool callers_are_the_same(const struct ksan_context *context)
{
	return context->trail_sp == context->hook_sp && ksan_ring_is_marked(&context->ring);
}

static enum purse purse_of(const struct ksan_site *site)
{
	if (!READ_ONCE(site->cold))
		return HOT;
	return site->role == KSAN_ROLE_LOCK ? COLD_LOCK : COLD;
}

struct ksan_stack ksan_trail(struct ksan_context *context, struct ksan_site *site, unsigned long pc)
{
	const enum purse purse = purse_of(site);
	struct ksan_budget *budget = raw_cpu_ptr(&budgets[purse]);
	unsigned int trails = READ_ONCE(site->trails);
	struct ksan_stack stack = ksan_stack_of_pc(pc);
	unsigned int share = READ_ONCE(ksan_thorough) ? THOROUGH_SHARE : shares[purse];
	u64 start = sched_clock();

	/* Each edge of a cycle needs its stacks, and a few sites may make them all. */
	if (!ksan_budget_allows(budget, share, start, purse == COLD_LOCK ? trails / 64 : trails)) {
		ksan_count(dropped_trails);
		return stack;
	}

	if (callers_are_the_same(context)) {
		stack.callers = context->trail_callers;
	} else {
		stack = ksan_stack_save(pc, context->scratch, true);
		context->trail_callers = stack.callers;
		context->trail_sp = context->hook_sp;
		ksan_ring_mark(&context->ring);
	}

	WRITE_ONCE(site->trails, min(trails + 1, (unsigned int)U16_MAX));
	ksan_budget_spend(budget, share, start, ksan_own_time(start, sched_clock()));
	return stack;
}
