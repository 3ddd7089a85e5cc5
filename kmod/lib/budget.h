/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A time budget is a share of a CPU's time. Spending runs up a debt, which time pays off.
 * Each spender has a rank, and a lower rank may run up more debt. So when there is not
 * enough for all, the time goes to the spenders of the lowest rank.
 */
#ifndef _KSAN_BUDGET_H
#define _KSAN_BUDGET_H

#include <linux/math64.h>
#include <linux/minmax.h>
#include <linux/time64.h>

/* The most debt. It is far below what any watchdog notices, even if interrupts are off throughout. */
#define KSAN_DEBT_LIMIT_NS (40 * NSEC_PER_MSEC)

/**
 * ksan_own_time() - measure a short piece of work
 * @start: sched_clock() before it
 * @end: sched_clock() after it
 *
 * Return: its length, up to a limit. Any more went to an interrupt or to another task.
 */
static inline u64 ksan_own_time(u64 start, u64 end)
{
	return min_t(u64, end - start, 100 * NSEC_PER_USEC);
}

struct ksan_budget {
	u64 paid_at;	/* when the debt will be gone */
};

/**
 * ksan_budget_allows() - ask whether there is time to spend
 * @budget: the budget
 * @share: its share of the time, in parts of 10,000; not 0
 * @now: sched_clock()
 * @rank: 0 for the most promising spender
 *
 * Return: whether the debt is low enough for that rank.
 */
static inline bool ksan_budget_allows(const struct ksan_budget *budget, unsigned int share, u64 now,
				      unsigned int rank)
{
	return READ_ONCE(budget->paid_at) <=
	       now + div_u64(div_u64(KSAN_DEBT_LIMIT_NS * 10000, share), 1 + rank);
}

/**
 * ksan_budget_spend() - add to a budget's debt
 * @budget: the budget
 * @share: as for ksan_budget_allows()
 * @now: sched_clock()
 * @length: the nanoseconds spent
 */
static inline void ksan_budget_spend(struct ksan_budget *budget, unsigned int share, u64 now,
				     u64 length)
{
	u64 paid_at, cost = div_u64(length * 10000, share);

	do {
		paid_at = READ_ONCE(budget->paid_at);
	} while (cmpxchg64(&budget->paid_at, paid_at, max(paid_at, now) + cost) != paid_at);
}

#endif
