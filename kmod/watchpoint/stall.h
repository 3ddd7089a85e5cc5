/* SPDX-License-Identifier: GPL-2.0 */
/* A stall is a short busy wait before an access. This file decides its length, and times it. */
#ifndef _KSAN_WATCHPOINT_STALL_H
#define _KSAN_WATCHPOINT_STALL_H

#include <linux/types.h>

/**
 * struct ksan_stall - one stall
 * @rank: its rank in the budget, where 0 is the most promising
 * @rare: its site may not run again
 * @targeted: there is some sign of a race, such as a near miss; else it is a random sample
 * @debugregs: it is to use the debug registers; cleared if they cannot be had
 * @changed: set if the value changed meanwhile, and no writer was seen
 * @length: in nanoseconds
 * @start: when it began, by sched_clock()
 * @end: when it will end
 * @cpu: where it began
 * @spins: how many more times it may wait, in case the clock stands still
 */
struct ksan_stall {
	unsigned int rank;
	bool rare;
	bool targeted;
	bool debugregs;
	bool changed;
	u64 length;

	u64 start, end;
	unsigned int cpu;
	unsigned int spins;
};

/* Sets the length of a stall in instrumented code, and pays for it. False if the budget refuses. */
bool ksan_stall_grant(struct ksan_stall *stall, u32 random);

void ksan_stall_begin(struct ksan_stall *stall);

/* Waits a moment. Returns false when the time is up. */
bool ksan_stall_wait(struct ksan_stall *stall);

void ksan_stall_end(struct ksan_stall *stall);

#endif
