/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A watchpoint says that its owner is about to make an access. If another context, the
 * claimant, claims it with a conflicting access, both were in flight at once.
 *
 * Neither side ever waits for the other. Each fills in its half of the finding and calls
 * ksan_watch_meet(); the second to do so logs the finding and frees the slot.
 */
#ifndef _KSAN_WATCHPOINT_WATCHPOINT_H
#define _KSAN_WATCHPOINT_WATCHPOINT_H

#include <linux/atomic.h>

#include "report/finding.h"

#define KSAN_NR_WATCHPOINTS BITS_PER_LONG

/**
 * struct ksan_watchpoint - one slot of the table
 * @watch_id: @last_id while it is armed, else 0
 * @arrivals: how many sides have filled in their half
 * @last_id: its slot plus a multiple of the table's size, which is new each time it is armed
 * @owner: the context that armed it
 * @access: what the owner is about to do
 * @bits_only: only a change of some bits counts, as for ASSERT_EXCLUSIVE_BITS()
 * @needs_change: set by the claimant, if the two race only if it changes the value
 * @drained: set by the owner, if its reordered store may no longer have been in flight
 * @compared: set by the owner, if it compared every byte well after the claim
 * @changed: set by the owner, with a bit for each byte that changed
 * @finding: the two sides
 */
struct ksan_watchpoint {
	atomic_t watch_id;
	atomic_t arrivals;
	u32 last_id;
	const void *owner;
	struct ksan_access access;
	bool bits_only;

	bool needs_change;
	bool drained;
	bool compared;
	u64 changed;
	struct ksan_finding finding;
} ____cacheline_aligned;

struct ksan_watchpoints {
	unsigned long used;	/* a bit for each slot */
	struct ksan_watchpoint slots[KSAN_NR_WATCHPOINTS];
};

/**
 * ksan_can_catch() - test whether a stall at one access can prove a race with another
 * @stalled: the type of the access that stalls
 * @other: the type of the other
 *
 * A stalled atomic has not happened yet, so it cannot show whether it stores. A reordered
 * store is known to be in flight only during a stall of its own.
 *
 * Return: whether it can.
 */
static inline bool ksan_can_catch(unsigned int stalled, unsigned int other)
{
	return ksan_conflict(stalled, other) && !ksan_conflict_needs_store(stalled, other) &&
	       !ksan_is_reordered(other);
}

/* Returns NULL if all slots are in use. */
struct ksan_watchpoint *ksan_watch_arm(struct ksan_watchpoints *table, const void *owner,
				       const struct ksan_access *access, bool bits_only);

/* Returns true, and frees the slot, if nobody has claimed @watchpoint. */
bool ksan_watch_disarm(struct ksan_watchpoints *table, struct ksan_watchpoint *watchpoint);

/*
 * Returns the ID of @watchpoint if another context armed it and it can catch @access,
 * else 0. *@site gets the site of the owner's access.
 */
u32 ksan_watch_match(const struct ksan_watchpoint *watchpoint, const void *context,
		     const struct ksan_access *access, u32 *site);

/* Returns false if the watchpoint with @watch_id has been disarmed or claimed since the match. */
static inline bool ksan_watch_claim(struct ksan_watchpoint *watchpoint, u32 watch_id)
{
	return atomic_cmpxchg(&watchpoint->watch_id, watch_id, 0) == watch_id;
}

/**
 * ksan_watch_is_armed() - test whether a watchpoint is still waiting for a claimant
 * @table: the table
 * @watch_id: the ID that it was armed with, or 0
 *
 * Return: whether it is.
 */
static inline bool ksan_watch_is_armed(const struct ksan_watchpoints *table, u32 watch_id)
{
	return watch_id &&
	       atomic_read(&table->slots[watch_id % KSAN_NR_WATCHPOINTS].watch_id) == watch_id;
}

/* Returns true to the second of the two sides. */
static inline bool ksan_watch_meet(struct ksan_watchpoint *watchpoint)
{
	return atomic_inc_return(&watchpoint->arrivals) == 2;
}

void ksan_watch_free(struct ksan_watchpoints *table, struct ksan_watchpoint *watchpoint);

#endif
