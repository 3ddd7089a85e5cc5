// SPDX-License-Identifier: GPL-2.0

#include <linux/bitfield.h>
#include <linux/mutex.h>
#include <linux/rwsem.h>
#include <linux/uaccess.h>
#include <asm/qrwlock.h>

#include "locking/lockstate.h"

/* No kernel header has these bits of mutexes and rwsems. They have not changed since Linux 5.3. */
#define OWNER_FLAGS	7UL
#define OWNER_READS	BIT(0)
#define RWSEM_WRITER	BIT(0)
#define RWSEM_READERS	GENMASK(BITS_PER_LONG - 2, 8)

/* A reader that has to wait is counted for a moment, so the writer is looked at first. */
static enum ksan_hold hold_of(bool writer, bool readers)
{
	if (writer)
		return KSAN_HOLD_EXCLUSIVE;
	return readers ? KSAN_HOLD_SHARED : KSAN_HOLD_NONE;
}

static struct ksan_lockstate of_spinning(const void *lock, unsigned int lock_flags)
{
	u32 word;

	if (get_kernel_nofault(word, (const u32 *)lock))
		return (struct ksan_lockstate) {};
	if (ksan_lock_has_readers(lock_flags))
		return (struct ksan_lockstate) { hold_of(word & _QW_LOCKED, word >> _QR_SHIFT) };
	return (struct ksan_lockstate) { hold_of(word & _Q_LOCKED_MASK, false) };
}

#ifdef CONFIG_PREEMPT_RT

static struct ksan_lockstate of_rt_mutex(const struct rt_mutex_base *mutex)
{
	struct task_struct *owner;

	if (get_kernel_nofault(owner, &mutex->owner))
		return (struct ksan_lockstate) {};

	owner = (void *)((unsigned long)owner & ~OWNER_FLAGS);
	return (struct ksan_lockstate) { hold_of(owner, false), owner, owner };
}

static struct ksan_lockstate of_sleeping(const void *lock, unsigned int lock_flags)
{
	const struct rwbase_rt *base = lock;
	int readers;

	if (!ksan_lock_has_readers(lock_flags))
		return of_rt_mutex(lock);
	if (get_kernel_nofault(readers, &base->readers.counter))
		return (struct ksan_lockstate) {};

	/* A writer takes the mutex and the bias, waits for the readers, then sets its own bias. */
	if (readers == WRITER_BIAS)
		return of_rt_mutex(&base->rtmutex);
	return (struct ksan_lockstate) { hold_of(false, readers & ~READER_BIAS) };
}

#else

static_assert(offsetof(struct mutex, owner) == 0);
static_assert(offsetof(struct rw_semaphore, count) == 0);
static_assert(offsetof(struct rw_semaphore, owner) == sizeof(long));

static struct ksan_lockstate of_sleeping(const void *lock, unsigned int lock_flags)
{
	const bool rwsem = ksan_lock_has_readers(lock_flags);
	struct ksan_lockstate state = {};
	unsigned long words[2];

	if (copy_from_kernel_nofault(words, lock, sizeof(words)))
		return state;

	state.owner = (const void *)(words[rwsem] & ~OWNER_FLAGS);
	if (rwsem)
		state.hold = hold_of(words[0] & RWSEM_WRITER, words[0] & RWSEM_READERS);
	else
		state.hold = hold_of(state.owner, false);

	/* A new writer has the count before it replaces the last reader as the owner. */
	if (rwsem && (words[1] & OWNER_READS))
		swap(state.owner, state.last_reader);
	state.one_reader = rwsem && FIELD_GET(RWSEM_READERS, words[0]) == 1;
	state.has_owner = state.hold == KSAN_HOLD_EXCLUSIVE;
	return state;
}

#endif

struct ksan_lockstate ksan_lockstate(const void *lock, unsigned int lock_flags)
{
	if (ksan_lock_kind(lock_flags) == KSAN_LOCK_OTHER)
		return (struct ksan_lockstate) {};
	return ksan_lock_spins(lock_flags) ? of_spinning(lock, lock_flags) :
					     of_sleeping(lock, lock_flags);
}
