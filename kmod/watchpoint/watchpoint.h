/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A watchpoint says that its owner is about to make an access. If another
 * context claims it with an access of its own, both were in flight at once.
 *
 * Neither side ever waits for the other. Each fills in its half of the finding
 * and calls ksan_watch_meet(); the second to do so files it and frees the slot.
 */
#ifndef _KSAN_WATCHPOINT_H
#define _KSAN_WATCHPOINT_H

#include <linux/atomic.h>

#include "report/finding.h"

#define KSAN_NR_WATCHPOINTS BITS_PER_LONG

struct ksan_watchpoint {
	atomic_t ticket;	/* its number and generation while armed, else 0 */
	atomic_t arrivals;
	u32 last_ticket;
	const void *owner;
	struct ksan_access access;
	bool bits_only;		/* only a change of some bits counts */

	bool needs_change;	/* set by the claimant */
	bool landed;		/* set by the owner: its store may not have been in flight */
	bool compared;		/* set by the owner: every byte, well after the claim */
	u64 changed;		/* set by the owner: a bit for each byte that changed */
	struct ksan_finding finding;
} ____cacheline_aligned;

struct ksan_watchpoints {
	unsigned long used;	/* a bit for each slot */
	struct ksan_watchpoint slots[KSAN_NR_WATCHPOINTS];
};

/* NULL if all are in use. */
struct ksan_watchpoint *ksan_watch_arm(struct ksan_watchpoints *table, const void *owner,
				       const struct ksan_access *access, bool bits_only);

/* Returns true, and frees the slot, if nobody claimed it. */
bool ksan_watch_disarm(struct ksan_watchpoints *table, struct ksan_watchpoint *watchpoint);

/*
 * The ticket of @watchpoint if another context armed it and can catch @access,
 * else 0. *@site is that of the armed access.
 */
u32 ksan_watch_match(const struct ksan_watchpoint *watchpoint, const void *context,
		     const struct ksan_access *access, u32 *site);

/* False if the watchpoint of @ticket has ended since, or was claimed. */
static inline bool ksan_watch_claim(struct ksan_watchpoint *watchpoint, u32 ticket)
{
	return atomic_cmpxchg(&watchpoint->ticket, ticket, 0) == ticket;
}

static inline bool ksan_watch_is_armed(const struct ksan_watchpoints *table, u32 ticket)
{
	return ticket && atomic_read(&table->slots[ticket % KSAN_NR_WATCHPOINTS].ticket) == ticket;
}

/* True for the second of the two sides. */
static inline bool ksan_watch_meet(struct ksan_watchpoint *watchpoint)
{
	return atomic_inc_return(&watchpoint->arrivals) == 2;
}

void ksan_watch_free(struct ksan_watchpoints *table, struct ksan_watchpoint *watchpoint);

#endif
