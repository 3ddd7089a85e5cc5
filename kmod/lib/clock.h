/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A vector clock whose entries share one time scale, with a floor: whatever any context
 * did up to the floor counts as having happened before the clock's owner.
 *
 * A clock has only a few entries. One that is evicted becomes the floor, which may order
 * more than the entry did, and never less.
 */
#ifndef _KSAN_LIB_CLOCK_H
#define _KSAN_LIB_CLOCK_H

#include <linux/types.h>

#include "base/params.h"

struct ksan_clock {
	u64 floor;
	u64 times[KSAN_CLOCK_SLOTS];
	u32 contexts[KSAN_CLOCK_SLOTS];	/* 0 in a free slot */
};

/**
 * enum ksan_order - whether an access happened before a clock's owner
 * @KSAN_ORDERED: it did: the clock has an entry that covers it
 * @KSAN_BELOW_FLOOR: it may have, by way of unseen code
 * @KSAN_CONCURRENT: it cannot have
 */
enum ksan_order { KSAN_ORDERED, KSAN_BELOW_FLOOR, KSAN_CONCURRENT };

/**
 * ksan_clock_order() - compare another context's access with a clock
 * @clock: the clock
 * @context: the ID of the context that made the access
 * @time: the time of the access
 *
 * Return: what is known of their order.
 */
enum ksan_order ksan_clock_order(const struct ksan_clock *clock, u32 context, u64 time);

/**
 * ksan_clock_raise() - raise a clock's floor
 * @clock: the clock
 * @floor: the new floor; a lower one changes nothing
 */
static inline void ksan_clock_raise(struct ksan_clock *clock, u64 floor)
{
	if (floor > clock->floor)
		clock->floor = floor;
}

/**
 * ksan_clock_add() - order a clock after what one context did up to a time
 * @clock: the clock
 * @context: that context's ID
 * @time: the time
 * @slots: how many of the clock's slots are in use
 *
 * Return: 1 if a lack of slots raised the floor, else 0.
 */
unsigned int ksan_clock_add(struct ksan_clock *clock, u32 context, u64 time, unsigned int slots);

/**
 * ksan_clock_join() - order a clock after all that another is ordered after
 * @clock: the clock that changes
 * @other: the other
 * @owner: the ID of the context that owns @clock and so needs no entry in it, or 0
 * @slots: how many slots are in use
 *
 * Return: how often a lack of slots raised the floor.
 */
unsigned int ksan_clock_join(struct ksan_clock *clock, const struct ksan_clock *other, u32 owner,
			     unsigned int slots);

#endif
