/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The operations on a lock. Each updates the list of held locks, even while ksan is
 * off, and runs the checks that apply. A call's detail is its KSAN_LOCK_*. All is safe in
 * any context.
 */
#ifndef _KSAN_LOCKING_OPERATIONS_H
#define _KSAN_LOCKING_OPERATIONS_H

#include "locking/lockstate.h"
#include "sampling/call.h"

/**
 * ksan_lock_use_of() - describe the taking of a lock
 * @taken: where it is taken
 * @name: its interned name
 * @lock_flags: the KSAN_LOCK_* of a call on it
 * @shared: as a reader
 *
 * Return: the entry for the list of held locks.
 */
static inline struct ksan_lock_use ksan_lock_use_of(struct ksan_stack taken, u32 name,
						    unsigned int lock_flags, bool shared)
{
	return (struct ksan_lock_use) {
		.taken = taken, .name = name, .lock_flags = lock_flags, .shared = shared,
		.spins = IS_ENABLED(CONFIG_PREEMPT_COUNT) && ksan_lock_spins(lock_flags),
	};
}

/**
 * ksan_locking() - a call is about to wait for a lock
 * @call: the call, which has a context
 * @shared: as a reader
 *
 * A call that cannot fail counts as holding the lock from here, which saves it a second hook.
 */
void ksan_locking(const struct ksan_call *call, bool shared);

/**
 * ksan_locked() - a call has taken a lock
 * @call: the call, which has a context
 * @shared: as a reader
 */
void ksan_locked(const struct ksan_call *call, bool shared);

/**
 * ksan_unlocking() - a call is about to release a lock
 * @call: the call
 * @shared: as a reader
 */
void ksan_unlocking(const struct ksan_call *call, bool shared);

/**
 * ksan_downgrading() - a call is about to make a writer's hold on an rwsem a reader's
 * @call: the call
 */
void ksan_downgrading(const struct ksan_call *call);

/**
 * ksan_lock_initialising() - a call is about to initialise a lock
 * @call: the call
 */
void ksan_lock_initialising(const struct ksan_call *call);

/**
 * ksan_lock_exempt() - leave a lock out of the order, as lockdep is told to
 * @lock: the lock
 * @lock_flags: its kind
 */
void ksan_lock_exempt(const void *lock, unsigned int lock_flags);

/**
 * ksan_lock_destroying() - a call is about to destroy a lock
 * @call: the call
 */
void ksan_lock_destroying(const struct ksan_call *call);

/**
 * ksan_locks_freeing() - any code is about to free memory that may hold locks
 * @base: its address
 * @size: its size
 * @pc: the return address of the call that frees it
 * @context: the caller's own if it has entered that, else NULL
 */
void ksan_locks_freeing(unsigned long base, unsigned long size, unsigned long pc,
			struct ksan_context *context);

#endif
