/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A share of a CPU's time. Spending runs up a debt, which time pays off. The most
 * promising spenders, those of the lowest rank, may run up the most debt, so when
 * there is not enough for all, it goes to them.
 */
#ifndef _KSAN_BUDGET_H
#define _KSAN_BUDGET_H

#include <linux/math64.h>
#include <linux/minmax.h>
#include <linux/time64.h>

/* Far below what any watchdog notices, even if interrupts are off throughout. */
#define KSAN_DEBT_LIMIT_NS (40 * NSEC_PER_MSEC)

/* The length of a short piece of work. Any more went to an interrupt or to another task. */
static inline u64 ksan_own_time(u64 start, u64 end)
{
	return min_t(u64, end - start, 100 * NSEC_PER_USEC);
}

struct ksan_budget {
	u64 paid_at;	/* when the debt will be gone */
};

/* The share is in parts of 10,000, and not 0. Times are of sched_clock(). */
static inline bool ksan_budget_allows(const struct ksan_budget *budget, unsigned int share, u64 now,
				      unsigned int rank)
{
	return READ_ONCE(budget->paid_at) <=
	       now + div_u64(div_u64(KSAN_DEBT_LIMIT_NS * 10000, share), 1 + rank);
}

static inline void ksan_budget_spend(struct ksan_budget *budget, unsigned int share, u64 now,
				     u64 length)
{
	u64 paid_at, cost = div_u64(length * 10000, share);

	do {
		paid_at = READ_ONCE(budget->paid_at);
	} while (cmpxchg64(&budget->paid_at, paid_at, max(paid_at, now) + cost) != paid_at);
}

#endif
