/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _KSAN_SHADOW_H
#define _KSAN_SHADOW_H

#include "record/finding.h"

#define KSAN_MAX_NEAR_MISSES 4

/* The sites of recent accesses that may have raced with this one. */
struct ksan_near_misses {
	unsigned int count;
	u32 sites[KSAN_MAX_NEAR_MISSES];
};

/* Looks @access up among the recent ones, then adds it to them. */
void ksan_shadow_visit(struct ksan_context *context, const struct ksan_access *access,
		       struct ksan_near_misses *misses);

int ksan_shadow_init(void);

#endif
