/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The table of past accesses, each with all that a report says of it. Unlike the shadow's
 * cells they are evidence, so one may be evicted but is never torn. The parameter and the
 * counters call them witnesses. All but init is safe in any context.
 */
#ifndef _KSAN_HB_PAST_ACCESS_H
#define _KSAN_HB_PAST_ACCESS_H

#include <linux/jiffies.h>

#include "report/finding.h"

/**
 * struct ksan_past_access - an access that later ones are compared with
 * @side: as a report shows it
 * @locks: those that its context held
 * @time: when it was made, by ksan_now
 * @context: the ID of its context
 * @recorded: when it was made, in jiffies
 * @site_stacks: how many stacks its site had saved. The hottest site's is evicted first.
 * @blocks_level: the highest enum ksan_level that could not start on its CPU then, or -1
 * @spins: its context held a spinlock
 * @announced: its context may have told another that it runs on this CPU, and could run on no other
 * @gated: its context may have read a flag first, by which the code that it interrupted can keep it away
 */
struct ksan_past_access {
	struct ksan_side side;
	struct ksan_lockset locks;
	u64 time;
	u32 context;
	u32 recorded;
	u16 site_stacks;
	s8 blocks_level;
	bool spins:1;
	bool announced:1;
	bool gated:1;
};

static inline u32 ksan_past_access_age(const struct ksan_past_access *past)
{
	return (u32)jiffies - past->recorded;
}

void ksan_past_access_add(const struct ksan_past_access *past);

/* Calls @visit with a copy of each that conflicts with @access, from after @since up to @until. */
void ksan_past_accesses_visit(const struct ksan_access *access, u64 since, u64 until,
			      void (*visit)(const struct ksan_past_access *past, void *data),
			      void *data);

/* Voids the past accesses to the pages of a range, since that memory has a new user. */
void ksan_past_accesses_void(unsigned long address, unsigned long size);

/**
 * ksan_past_accesses_void_all() - have no access so far compared with a later one
 */
void ksan_past_accesses_void_all(void);

int ksan_past_access_init(void);
void ksan_past_access_exit(void);

#endif
