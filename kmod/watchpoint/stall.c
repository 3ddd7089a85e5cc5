// SPDX-License-Identifier: GPL-2.0
/* When a context may stall, and for how long. */

#include <linux/cpumask.h>
#include <linux/sched/clock.h>

#include "lib/budget.h"
#include "sampling/replay.h"
#include "watchpoint/stall.h"
#include "base/params.h"
#include "base/stats.h"

#define MAX_PAUSE_MS	8000U

/* Ends a stall even if the clock stands still, as one that counts jiffies can. */
#define SPINS_PER_US	256

struct account {
	struct ksan_budget steered, sampled;
	u64 stalls_until;
};

static DEFINE_PER_CPU(struct account, accounts);

void ksan_tries_spend(struct ksan_tries *tries, unsigned int count, unsigned int rank)
{
	WRITE_ONCE(tries->count, min(READ_ONCE(tries->count) + count, (u32)U16_MAX));
	WRITE_ONCE(tries->due, jiffies + min(rank / 8, MAX_PAUSE_MS) * HZ / MSEC_PER_SEC);
}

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
	if (!stall->steered)
		return longest_stall() >> (2 + random % 4);
	return longest_stall() >> (stall->rare ? 0 : random % 5);
}

/* Sampling has an eighth to itself, or near misses would take all. */
static unsigned int share_of(const struct ksan_stall *stall)
{
	unsigned int percent = ksan_params.stall_percent;

	if (READ_ONCE(ksan_thorough) || ksan_is_replaying())
		percent = min(4 * percent, 50U);
	return percent * 100 * (stall->steered ? 7 : 1) / 8;
}

/* Two CPUs that both stall can't catch each other, so neighbours take turns. */
static bool neighbour_stalls(unsigned int cpu, u64 now)
{
	unsigned int neighbour = cpu ^ 1;

	return neighbour < nr_cpu_ids && cpu_online(neighbour) &&
	       READ_ONCE(per_cpu(accounts, neighbour).stalls_until) > now;
}

/* If the task migrates from here on, it is merely the old CPU that pays. */
bool ksan_stall_grant(struct ksan_stall *stall, u32 random)
{
	unsigned int cpu = raw_smp_processor_id();
	struct account *account = per_cpu_ptr(&accounts, cpu);
	struct ksan_budget *budget = stall->steered ? &account->steered : &account->sampled;
	u64 now;

	if (!ksan_params.stall_percent)
		return false;

	now = sched_clock();
	if (!(stall->rare && stall->steered) &&
	    (READ_ONCE(account->stalls_until) > now || neighbour_stalls(cpu, now)))
		return false;

	if (!ksan_budget_allows(budget, share_of(stall), now, stall->rank)) {
		ksan_count(dropped_stalls);
		return false;
	}

	/* Waiting for the debug registers takes time too. */
	stall->length = length_of(stall, random);
	ksan_budget_spend(budget, share_of(stall), now,
			  stall->length + (stall->traps ? longest_stall() / 4 : 0));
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

/* The whole length stays paid for: what a catch saves goes into taking its stacks. */
void ksan_stall_end(struct ksan_stall *stall)
{
	cmpxchg64(&per_cpu_ptr(&accounts, stall->cpu)->stalls_until, stall->end, 0);

	ksan_add(stall_ns, clamp(sched_clock(), stall->start, stall->end) - stall->start);
	if (stall->steered)
		ksan_count(stalls_steered);
	else
		ksan_count(stalls_sampled);
}
