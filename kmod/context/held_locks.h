/* SPDX-License-Identifier: GPL-2.0 */
/* The locks that a context took in watched code. Unseen code may have released them. */
#ifndef _KSAN_LOCKS_H
#define _KSAN_LOCKS_H

#include "context/stack.h"

#define KSAN_MAX_LOCKS 16

/* What a report says of a lock. */
struct ksan_lock_use {
	struct ksan_stack taken;
	u32 name;	/* in the store */
	u16 how;	/* KSAN_LOCK_* */
	u16 shared:1;
	u16 spins:1;	/* and keeps preemption off */
	u16 reported:1;	/* as left held */
	u16 unused:13;
};

struct ksan_locks {
	unsigned int count;
	bool overflowed;	/* one that is held may be missing */
	const void *locks[KSAN_MAX_LOCKS];
	struct ksan_lock_use uses[KSAN_MAX_LOCKS];
};

/* Two Bloom filters, in which a lock is one bit of each half. */
struct ksan_lockset {
	u64 held;
	u64 exclusive;
};

void ksan_lock_taken(struct ksan_locks *held, const void *lock, const struct ksan_lock_use *use);
void ksan_lock_released(struct ksan_locks *held, const void *lock);

/* The same two for the usual cases. They return false, and do nothing, in any other. */
static inline bool ksan_lock_push(struct ksan_locks *held, const void *lock,
				  struct ksan_lock_use use)
{
	unsigned int count = held->count;

	if (count == KSAN_MAX_LOCKS || (count && held->locks[count - 1] == lock))
		return false;

	held->locks[count] = lock;
	held->uses[count] = use;
	held->count++;
	return true;
}

static inline bool ksan_lock_pop(struct ksan_locks *held, const void *lock, bool shared)
{
	if (!held->count || held->locks[held->count - 1] != lock ||
	    held->uses[held->count - 1].shared != shared)
		return false;

	held->count--;
	return true;
}

/* @lock has been freed, and what is left of it must not be believed. Any context may say so. */
void ksan_lock_gone(struct ksan_locks *held, const void *lock);

/* Copies the newest use of @lock. @held may be another context's. */
bool ksan_lock_find(const struct ksan_locks *held, const void *lock, struct ksan_lock_use *use);

/* Forgets those that the caller's own context can't be holding. */
void ksan_locks_prune(struct ksan_locks *held);

/* For when none should be held: forgets all that have not been reported. */
void ksan_locks_keep_reported(struct ksan_locks *held);

bool ksan_holds_spinlock(const struct ksan_locks *held);
struct ksan_lockset ksan_lockset_but(const struct ksan_locks *held, const void *left_out);

static inline struct ksan_lockset ksan_lockset_of(const struct ksan_locks *held)
{
	return ksan_lockset_but(held, NULL);
}

/* May be true by chance, which costs a finding. */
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
