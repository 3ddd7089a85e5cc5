/* SPDX-License-Identifier: GPL-2.0 */
/* The locks that a context took in watched code. They prove nothing, but are shown. */
#ifndef _KSAN_LOCKS_H
#define _KSAN_LOCKS_H

#include <linux/preempt.h>

#include "record/stack.h"

#define KSAN_MAX_LOCKS 16

/* What a report says of a lock. */
struct ksan_lock_use {
	struct ksan_stack taken;
	u32 name;	/* in the store */
	u16 shared;
	u16 spins;
};

struct ksan_locks {
	unsigned int count;
	const void *locks[KSAN_MAX_LOCKS];
	struct ksan_lock_use uses[KSAN_MAX_LOCKS];
};

/* Two Bloom filters, in which a lock is one bit of each half. */
struct ksan_lockset {
	u64 held;
	u64 exclusive;
};

void ksan_lock_taken(struct ksan_locks *held, const void *lock, const struct ksan_lock_use *use);

/* Returns whether the lock was held for reading. */
bool ksan_lock_released(struct ksan_locks *held, const void *lock);

/* The same two for the usual cases. They return false, and do nothing, in any other. */
static inline bool ksan_lock_push(struct ksan_locks *held, const void *lock, u32 name, bool shared,
				  unsigned long pc)
{
	unsigned int count = held->count;

	if (count == KSAN_MAX_LOCKS || (count && held->locks[count - 1] == lock))
		return false;

	held->locks[count] = lock;
	held->uses[count] = (struct ksan_lock_use) {
		ksan_stack_of_pc(pc), name, shared, preempt_count() != 0
	};
	held->count++;
	return true;
}

static inline bool ksan_lock_pop(struct ksan_locks *held, const void *lock)
{
	if (!held->count || held->locks[held->count - 1] != lock)
		return false;

	held->count--;
	return true;
}

bool ksan_holds_spinlock(const struct ksan_locks *held);
struct ksan_lockset ksan_lockset_of(const struct ksan_locks *held);

/* A mistake here costs a stall or a suspect, no more. */
static inline bool ksan_locksets_exclude(const struct ksan_lockset *a, const struct ksan_lockset *b)
{
	u64 common = (a->exclusive & b->held) | (a->held & b->exclusive);

	return (common >> 32) && (u32)common;
}

/* Puts the current context's locks in the store. Returns 0 if there are none, or no room. */
u32 ksan_locks_save(struct ksan_locks *held, bool in_case);

/* Returns their number. */
unsigned int ksan_locks_saved(u32 handle, const struct ksan_lock_use **uses);

#endif
