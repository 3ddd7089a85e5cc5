/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The life of a lock, as the hooks tell of it. The detail of each call is a set of
 * KSAN_LOCK_*. Safe in any context.
 */
#ifndef _KSAN_LOCKING_H
#define _KSAN_LOCKING_H

#include "locking/lockstate.h"
#include "sampling/event.h"

static inline struct ksan_lock_use ksan_lock_use_of(struct ksan_stack taken, u32 name,
						    unsigned int how, bool shared)
{
	return (struct ksan_lock_use) {
		.taken = taken, .name = name, .how = how, .shared = shared,
		.spins = IS_ENABLED(CONFIG_PREEMPT_COUNT) && ksan_lock_spins(how),
	};
}

/* The first two need a context. They do their bookkeeping even while ksan is off. */
void ksan_locking(const struct ksan_call *call, bool shared);
void ksan_locked(const struct ksan_call *call, bool shared);
void ksan_unlocking(const struct ksan_call *call, bool shared);
void ksan_lock_initialising(const struct ksan_call *call);
void ksan_lock_destroying(const struct ksan_call *call);

/* Any code frees this range from @pc. @context is the caller's if it has entered it. */
void ksan_locks_freeing(unsigned long base, unsigned long size, unsigned long pc,
			struct ksan_context *context);

#endif
