/* SPDX-License-Identifier: GPL-2.0 */
/* The kinds of lock, from the KSAN_LOCK_* that describe a call, as this kernel implements them. */
#ifndef _KSAN_LOCKWORD_H
#define _KSAN_LOCKWORD_H

#include <linux/mutex.h>
#include <linux/rwsem.h>

#include "abi/abi.h"

static __always_inline unsigned int ksan_lock_kind(unsigned int how)
{
	return how & KSAN_LOCK_KIND;
}

static __always_inline bool ksan_lock_sleeps(unsigned int how)
{
	return ksan_lock_kind(how) == KSAN_LOCK_MUTEX || ksan_lock_kind(how) == KSAN_LOCK_RWSEM;
}

/* By its name: its holder must not sleep. */
static __always_inline bool ksan_is_spinlock(unsigned int how)
{
	return ksan_lock_kind(how) != KSAN_LOCK_OTHER && !ksan_lock_sleeps(how);
}

/* In fact. With PREEMPT_RT, all but the raw ones sleep, and know their owner. */
static __always_inline bool ksan_lock_spins(unsigned int how)
{
	return IS_ENABLED(CONFIG_PREEMPT_RT) ? ksan_lock_kind(how) == KSAN_LOCK_RAW :
					       ksan_is_spinlock(how);
}

static __always_inline bool ksan_lock_has_readers(unsigned int how)
{
	return ksan_lock_kind(how) == KSAN_LOCK_RWLOCK || ksan_lock_kind(how) == KSAN_LOCK_RWSEM;
}

/* Each lock has a word with a value that says that it is free. */
struct ksan_lockword {
	const u32 *address;
	u32 free;
};

static __always_inline struct ksan_lockword ksan_lockword(const void *lock, unsigned int how)
{
#ifdef CONFIG_PREEMPT_RT
	if (ksan_lock_has_readers(how))
		return (struct ksan_lockword) { lock + offsetof(struct rwbase_rt, readers), READER_BIAS };
	if (!ksan_lock_spins(how))
		return (struct ksan_lockword) { lock + offsetof(struct rt_mutex_base, owner) };
#endif
	return (struct ksan_lockword) { lock };
}

#endif
