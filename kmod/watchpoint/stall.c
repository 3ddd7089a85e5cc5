// SPDX-License-Identifier: GPL-2.0

#include <linux/cpumask.h>
#include <linux/sched/clock.h>

#include "base/params.h"
#include "base/stats.h"
#include "lib/budget.h"
#include "sampling/sampler.h"
#include "watchpoint/stall.h"

/* A limit on spins ends a stall even if the clock stands still, as one that counts jiffies can. */
#define SPINS_PER_US	256

struct account {
	struct ksan_budget targeted, sampled;
	u64 stalls_until;
};

static DEFINE_PER_CPU(struct account, accounts);

static u64 longest_stall(void)
{
	u64 limit = (u64)ksan_params.stall_max_us * NSEC_PER_USEC;

	if (in_nmi())
		return limit / 8;
	if (irqs_disabled())
		return limit / 4;
	return in_task() ? limit : limit / 2;
}

/* How long the other side takes to come is unknown, so try each order of magnitude. */
static u64 length_of(const struct ksan_stall *stall, u32 random)
{
	if (!stall->targeted)
		return longest_stall() >> (2 + random % 4);
	return longest_stall() >> (stall->rare ? 0 : random % 5);
}

/* Random stalls have an eighth of the budget to themselves, as targeted ones would take all. */
static unsigned int share_of(const struct ksan_stall *stall)
{
	unsigned int percent = ksan_params.stall_percent;

	if (READ_ONCE(ksan_thorough) || ksan_is_replaying())
		percent = min(4 * percent, 50U);
	return percent * 100 * (stall->targeted ? 7 : 1) / 8;
}

/* Two CPUs that both stall can't catch each other, so neighbours take turns. */
static bool neighbour_stalls(unsigned int cpu, u64 now)
{
	unsigned int neighbour = cpu ^ 1;

	return neighbour < nr_cpu_ids && cpu_online(neighbour) &&
	       READ_ONCE(per_cpu(accounts, neighbour).stalls_until) > now;
}

/* The task may migrate from here on, which only charges the stall to its old CPU. */
bool ksan_stall_grant(struct ksan_stall *stall, u32 random)
{
	unsigned int cpu = raw_smp_processor_id();
	struct account *account = per_cpu_ptr(&accounts, cpu);
	struct ksan_budget *budget = stall->targeted ? &account->targeted : &account->sampled;
	u64 now;

	if (!ksan_params.stall_percent)
		return false;

	now = sched_clock();
	if (!(stall->rare && stall->targeted) &&
	    (READ_ONCE(account->stalls_until) > now || neighbour_stalls(cpu, now)))
		return false;

	if (!ksan_budget_allows(budget, share_of(stall), now, stall->rank)) {
		ksan_count(dropped_stalls);
		return false;
	}

	/* Waiting for the debug registers takes time too. */
	stall->length = length_of(stall, random);
	ksan_budget_spend(budget, share_of(stall), now,
			  stall->length + (stall->debugregs ? longest_stall() / 4 : 0));
	return true;
}

void ksan_stall_begin(struct ksan_stall *stall)
{
	stall->cpu = raw_smp_processor_id();
	stall->start = sched_clock();
	stall->end = stall->start + stall->length;
	stall->spins = (div_u64(stall->length, NSEC_PER_USEC) + 1) * SPINS_PER_US;
	WRITE_ONCE(per_cpu(accounts, stall->cpu).stalls_until, stall->end);
}

bool ksan_stall_wait(struct ksan_stall *stall)
{
	cpu_relax();
	return --stall->spins && sched_clock() < stall->end;
}

/* A stall that a catch has cut short gets no refund, which pays for saving the stacks. */
void ksan_stall_end(struct ksan_stall *stall)
{
	cmpxchg64(&per_cpu_ptr(&accounts, stall->cpu)->stalls_until, stall->end, 0);

	ksan_add(stall_ns, clamp(sched_clock(), stall->start, stall->end) - stall->start);
	if (stall->targeted)
		ksan_count(stalls_steered);
	else
		ksan_count(stalls_sampled);
}
