/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A vector clock on one time scale for all contexts, with a floor: whatever any
 * context did up to the floor counts as ordered before the clock's owner.
 *
 * Only a few entries are kept. One that must go becomes the floor, which orders
 * more than it should and never less.
 */
#ifndef _KSAN_CLOCK_H
#define _KSAN_CLOCK_H

#include <linux/types.h>

#define KSAN_CLOCK_SLOTS 8

struct ksan_clock {
	u64 floor;
	u64 times[KSAN_CLOCK_SLOTS];
	u32 contexts[KSAN_CLOCK_SLOTS];	/* 0 in a free slot */
};

static inline void ksan_clock_raise(struct ksan_clock *clock, u64 floor)
{
	if (floor > clock->floor)
		clock->floor = floor;
}

/* The time of @context's entry, or 0. It may be below the floor. */
u64 ksan_clock_entry(const struct ksan_clock *clock, u32 context);

static inline bool ksan_clock_orders(const struct ksan_clock *clock, u32 context, u64 time)
{
	return time <= clock->floor || time <= ksan_clock_entry(clock, context);
}

/* These use the first @slots slots, and return how often a lack of them raised the floor. */
unsigned int ksan_clock_add(struct ksan_clock *clock, u32 context, u64 time, unsigned int slots);

/* Leaves out the entry of @owner, whose own past needs none. */
unsigned int ksan_clock_join(struct ksan_clock *clock, const struct ksan_clock *other, u32 owner,
			     unsigned int slots);

#endif
