/* SPDX-License-Identifier: GPL-2.0 */
/* The pairs of sites that have been in a near miss. The table is lossy. */
#ifndef _KSAN_WATCHPOINT_PAIR_H
#define _KSAN_WATCHPOINT_PAIR_H

#include "sampling/site.h"

/**
 * struct ksan_pair - two sites, of which the first stalls to catch the second
 * @key: their IDs
 * @attempts: those stalls
 * @idle: for how many of the last of them the second site never ran
 */
struct ksan_pair {
	atomic64_t key;
	struct ksan_stall_attempts attempts;
	u32 idle;
};

/* Finds or adds a pair, in any context. One that was evicted comes back as @new. */
struct ksan_pair *ksan_pair_get(u32 site, u32 other, bool *new);

int ksan_pair_init(void);

#endif
