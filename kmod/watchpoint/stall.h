/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _KSAN_STALL_H
#define _KSAN_STALL_H

#include <linux/jiffies.h>
#include <linux/types.h>

/* What has been spent on a suspicion. Updated with no lock. */
struct ksan_tries {
	u32 count;
	u32 due;	/* in jiffies */
};

static inline bool ksan_tries_due(const struct ksan_tries *tries)
{
	return (s32)((u32)jiffies - READ_ONCE(tries->due)) >= 0;
}

/* The higher the @rank of the stall that was just made, the later the next is due. */
void ksan_tries_spend(struct ksan_tries *tries, unsigned int count, unsigned int rank);

struct ksan_stall {
	unsigned int rank;	/* 0 is the most promising */
	bool rare;		/* the site may not run again */
	bool steered;		/* by a near miss */
	bool traps;		/* with the debug registers; cleared if they can't be had */
	bool changed;		/* set if the value did, and no writer was seen */
	u64 length;

	u64 start, end;
	unsigned int cpu;
	unsigned int spins;
};

/* Sets the length of a stall in watched code. False if the budget has nothing for its rank. */
bool ksan_stall_grant(struct ksan_stall *stall, u32 random);

void ksan_stall_begin(struct ksan_stall *stall);

/* Waits a moment. False when the time is up. */
bool ksan_stall_wait(struct ksan_stall *stall);

void ksan_stall_end(struct ksan_stall *stall);

#endif
