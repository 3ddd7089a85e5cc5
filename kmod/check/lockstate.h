/* SPDX-License-Identifier: GPL-2.0 */
/*
 * What a lock's own words say. Unseen code takes and releases locks too, so no
 * report rests on ksan's lists alone.
 */
#ifndef _KSAN_LOCKSTATE_H
#define _KSAN_LOCKSTATE_H

#include <linux/sched.h>

#include "hooks/abi.h"

enum ksan_hold { KSAN_HOLD_UNKNOWN, KSAN_HOLD_NONE, KSAN_HOLD_SHARED, KSAN_HOLD_EXCLUSIVE };

struct ksan_lockstate {
	enum ksan_hold hold;
	bool has_owner;				/* this kind of hold names its task */
	const struct task_struct *owner;
};

/* The kind of a lock that a call describes as @how, as this kernel implements it. */
static inline unsigned int ksan_lock_kind(unsigned int how)
{
	unsigned int kind = how & KSAN_LOCK_KIND;

	return IS_ENABLED(CONFIG_PREEMPT_RT) && kind != KSAN_LOCK_RAW ? KSAN_LOCK_OTHER : kind;
}

static inline bool ksan_lock_spins(unsigned int how)
{
	unsigned int kind = ksan_lock_kind(how);

	return kind == KSAN_LOCK_RAW || kind == KSAN_LOCK_SPIN || kind == KSAN_LOCK_RWLOCK;
}

static inline bool ksan_lock_sleeps(unsigned int how)
{
	return (how & KSAN_LOCK_KIND) == KSAN_LOCK_MUTEX || (how & KSAN_LOCK_KIND) == KSAN_LOCK_RWSEM;
}

/* Safe in any context, and for a @lock that is no longer mapped. */
struct ksan_lockstate ksan_lockstate(const void *lock, unsigned int how);

#endif
