/* SPDX-License-Identifier: GPL-2.0 */
/* What each kind of lock is in this kernel. */
#ifndef _KSAN_LOCKWORD_H
#define _KSAN_LOCKWORD_H

#include <linux/mutex.h>
#include <linux/rwsem.h>

#include "abi/abi.h"

/**
 * ksan_lock_kind() - tell a lock's type
 * @lock_flags: the KSAN_LOCK_* of a call on it
 *
 * Return: KSAN_LOCK_MUTEX or the like.
 */
static __always_inline unsigned int ksan_lock_kind(unsigned int lock_flags)
{
	return lock_flags & KSAN_LOCK_KIND;
}

/**
 * ksan_lock_sleeps() - test for a mutex or an rwsem
 * @lock_flags: the KSAN_LOCK_* of a call on it
 *
 * Return: whether the lock is one.
 */
static __always_inline bool ksan_lock_sleeps(unsigned int lock_flags)
{
	return ksan_lock_kind(lock_flags) == KSAN_LOCK_MUTEX || ksan_lock_kind(lock_flags) == KSAN_LOCK_RWSEM;
}

/**
 * ksan_is_spinlock() - test for a lock whose holder must not sleep
 * @lock_flags: the KSAN_LOCK_* of a call on it
 *
 * Return: whether it is a spinlock or an rwlock, even one that PREEMPT_RT lets sleep.
 */
static __always_inline bool ksan_is_spinlock(unsigned int lock_flags)
{
	return ksan_lock_kind(lock_flags) != KSAN_LOCK_OTHER && !ksan_lock_sleeps(lock_flags);
}

/**
 * ksan_lock_spins() - test for a lock that really spins
 * @lock_flags: the KSAN_LOCK_* of a call on it
 *
 * Return: whether it does. With PREEMPT_RT only the raw ones do.
 */
static __always_inline bool ksan_lock_spins(unsigned int lock_flags)
{
	return IS_ENABLED(CONFIG_PREEMPT_RT) ? ksan_lock_kind(lock_flags) == KSAN_LOCK_RAW :
					       ksan_is_spinlock(lock_flags);
}

/**
 * ksan_lock_has_readers() - test for an rwlock or an rwsem
 * @lock_flags: the KSAN_LOCK_* of a call on it
 *
 * Return: whether the lock is one.
 */
static __always_inline bool ksan_lock_has_readers(unsigned int lock_flags)
{
	return ksan_lock_kind(lock_flags) == KSAN_LOCK_RWLOCK || ksan_lock_kind(lock_flags) == KSAN_LOCK_RWSEM;
}

/**
 * struct ksan_lockword - how to tell with one load that a lock is free
 * @address: a word of the lock
 * @free: the value that it then has
 */
struct ksan_lockword {
	const u32 *address;
	u32 free;
};

/**
 * ksan_lockword() - find the word that says whether a lock is free
 * @lock: the lock
 * @lock_flags: the KSAN_LOCK_* of a call on it
 *
 * Return: that word, and its value then.
 */
static __always_inline struct ksan_lockword ksan_lockword(const void *lock, unsigned int lock_flags)
{
#ifdef CONFIG_PREEMPT_RT
	if (ksan_lock_has_readers(lock_flags))
		return (struct ksan_lockword) { lock + offsetof(struct rwbase_rt, readers), READER_BIAS };
	if (!ksan_lock_spins(lock_flags))
		return (struct ksan_lockword) { lock + offsetof(struct rt_mutex_base, owner) };
#endif
	return (struct ksan_lockword) { lock };
}

/**
 * ksan_lock_is_free() - read a lock that the caller is about to use
 * @lock: the lock
 * @lock_flags: the KSAN_LOCK_* of a call on it
 *
 * Return: whether nobody holds it or waits for it.
 */
static __always_inline bool ksan_lock_is_free(const void *lock, unsigned int lock_flags)
{
	struct ksan_lockword word = ksan_lockword(lock, lock_flags);

	return READ_ONCE(*word.address) == word.free;
}

#endif
