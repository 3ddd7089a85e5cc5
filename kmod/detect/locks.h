/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The locks that a context took in watched code. Accesses under a common lock
 * are not worth a stall; a mistake here can only cost one.
 */
#ifndef _KSAN_LOCKS_H
#define _KSAN_LOCKS_H

#include "record/context.h"

/* Two Bloom filters, in which a lock is one bit of each half. */
struct ksan_lockset {
	u64 held;
	u64 exclusive;
};

void ksan_lock_taken(struct ksan_context *context, const void *lock, bool shared);
void ksan_lock_released(struct ksan_context *context, const void *lock);
struct ksan_lockset ksan_lockset_of(const struct ksan_context *context);

static inline bool ksan_locksets_exclude(const struct ksan_lockset *a, const struct ksan_lockset *b)
{
	u64 common = (a->exclusive & b->held) | (a->held & b->exclusive);

	return upper_32_bits(common) && lower_32_bits(common);
}

#endif
