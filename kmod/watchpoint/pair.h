/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _KSAN_PAIR_H
#define _KSAN_PAIR_H

#include "watchpoint/stall.h"

/* Two sites that came close to racing, and the stalls made at the first to catch the second. */
struct ksan_pair {
	atomic64_t key;
	struct ksan_tries tries;
	u32 idle;	/* the last so many stalls, during which the second never ran */
};

/* Safe in any context. The table is lossy: a pair may be forgotten, and come back as @new. */
struct ksan_pair *ksan_pair_get(u32 site, u32 other, bool *new);

int ksan_pair_init(void);

#endif
