// SPDX-License-Identifier: GPL-2.0

#include <linux/mutex.h>
#include <linux/rwsem.h>
#include <linux/uaccess.h>
#include <asm/qrwlock.h>

#include "check/lockstate.h"

/* The kernel keeps these to itself. They have not changed since Linux 5.3. */
#define OWNER_FLAGS	7UL
#define OWNER_READS	BIT(0)
#define RWSEM_WRITER	BIT(0)
#define RWSEM_READERS	GENMASK(BITS_PER_LONG - 2, 8)

#ifndef CONFIG_PREEMPT_RT
static_assert(offsetof(struct mutex, owner) == 0);
static_assert(offsetof(struct rw_semaphore, count) == 0);
static_assert(offsetof(struct rw_semaphore, owner) == sizeof(long));
#endif

/* A reader that has to wait is counted for a moment, so the writer is looked at first. */
static enum ksan_hold hold_of(bool writer, bool readers)
{
	if (writer)
		return KSAN_HOLD_EXCLUSIVE;
	return readers ? KSAN_HOLD_SHARED : KSAN_HOLD_NONE;
}

static struct ksan_lockstate of_spinning(const void *lock, unsigned int kind)
{
	u32 word;

	if (get_kernel_nofault(word, (const u32 *)lock))
		return (struct ksan_lockstate) {};
	if (kind == KSAN_LOCK_RWLOCK)
		return (struct ksan_lockstate) { hold_of(word & _QW_LOCKED, word >> _QR_SHIFT) };
	return (struct ksan_lockstate) { hold_of(word & _Q_LOCKED_MASK, false) };
}

static struct ksan_lockstate of_sleeping(const void *lock, unsigned int kind)
{
	struct ksan_lockstate state = {};
	unsigned long words[2];

	if (copy_from_kernel_nofault(words, lock, sizeof(words)))
		return state;

	state.owner = (const void *)(words[kind == KSAN_LOCK_RWSEM] & ~OWNER_FLAGS);
	if (kind == KSAN_LOCK_RWSEM)
		state.hold = hold_of(words[0] & RWSEM_WRITER, words[0] & RWSEM_READERS);
	else
		state.hold = hold_of(state.owner, false);

	/* A new writer has the count before it replaces the last reader as the owner. */
	if (kind == KSAN_LOCK_RWSEM && (words[1] & OWNER_READS))
		state.owner = NULL;
	state.has_owner = state.hold == KSAN_HOLD_EXCLUSIVE;
	return state;
}

struct ksan_lockstate ksan_lockstate(const void *lock, unsigned int how)
{
	unsigned int kind = ksan_lock_kind(how);

	if (kind == KSAN_LOCK_OTHER)
		return (struct ksan_lockstate) {};
	return ksan_lock_spins(how) ? of_spinning(lock, kind) : of_sleeping(lock, kind);
}
