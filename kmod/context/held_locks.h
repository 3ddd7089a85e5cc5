/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The locks that a context has taken in instrumented code. Uninstrumented code may have
 * released any since. Only the context itself changes its list, unless a function says so.
 */
#ifndef _KSAN_CONTEXT_HELD_LOCKS_H
#define _KSAN_CONTEXT_HELD_LOCKS_H

#include <linux/hash.h>
#include <linux/preempt.h>
#include <linux/sched.h>

#include "abi/abi.h"
#include "context/stack.h"

#define KSAN_MAX_LOCKS 16
#define KSAN_MAX_LINES 2

/**
 * struct ksan_lock_use - one taking of a lock, as a report shows it
 * @taken: where it was taken
 * @name: the lock's interned name
 * @lock_flags: KSAN_LOCK_*
 * @shared: it is held for reading
 * @spins: it spins, and keeps preemption off
 * @reported: it has been reported as left held
 * @reclassified: it may have been given another class since it was taken
 * @unused: zero, since the whole is interned
 */
struct ksan_lock_use {
	struct ksan_stack taken;
	u32 name;
	u16 lock_flags;
	u16 shared:1;
	u16 spins:1;
	u16 reported:1;
	u16 reclassified:1;
	u16 unused:12;
};

/**
 * struct ksan_lock_mark - the state in which a lock was taken, to tell later if it is still held
 * @switches: the task's count of context switches
 * @depth: how often preemption was disabled, not counting this lock
 * @was_free: nobody else had the lock
 * @returned: the call that takes it is known to have returned
 */
struct ksan_lock_mark {
	u16 switches;
	u8 depth;
	u8 was_free:1;
	u8 returned:1;
};

/**
 * ksan_preempt_depth() - count the caller's spinlocks and preempt_disable() sections
 *
 * Return: their number, with those of the contexts that it has interrupted.
 */
static __always_inline unsigned int ksan_preempt_depth(void)
{
	return preempt_count() & PREEMPT_MASK;
}

/**
 * ksan_lock_mark_now() - describe the caller's state, before it takes a lock
 * @was_free: nobody has the lock
 *
 * Return: the mark.
 */
static __always_inline struct ksan_lock_mark ksan_lock_mark_now(bool was_free)
{
	return (struct ksan_lock_mark) {
		current->nvcsw + current->nivcsw, ksan_preempt_depth(), was_free
	};
}

/**
 * struct ksan_held_locks - what keeps other contexts out while this one runs
 * @count: the number of locks
 * @overflowed: a lock that is held may be missing
 * @lockdep_off: the depth of its lockdep_off() sections
 * @disabled_lines: how many interrupt lines and tasklets the context has disabled
 * @known_lines: how many of those are in @lines
 * @borrowed: a hash of the last lock that it released for its caller, or 0
 * @lines: their numbers or addresses
 * @locks: the locks' addresses, oldest first
 * @uses: how each was taken
 * @marks: and in what state
 */
struct ksan_held_locks {
	u16 count;
	u16 borrowed;
	bool overflowed;
	u8 lockdep_off;
	u16 disabled_lines:14;
	u16 known_lines:2;
	u32 lines[KSAN_MAX_LINES];
	const void *locks[KSAN_MAX_LOCKS];
	struct ksan_lock_use uses[KSAN_MAX_LOCKS];
	struct ksan_lock_mark marks[KSAN_MAX_LOCKS];
};

/**
 * struct ksan_lockset - a set of locks as Bloom filters, where a lock is one bit of each half
 * @held: all of them
 * @exclusive: those that are not held for reading
 */
struct ksan_lockset {
	u64 held;
	u64 exclusive;
};

/**
 * ksan_lock_hash() - shorten a lock's address for &ksan_held_locks.borrowed
 * @lock: the address
 *
 * Return: the hash, which is not 0.
 */
static inline u16 ksan_lock_hash(const void *lock)
{
	return hash_ptr(lock, 15) + 1;
}

/**
 * ksan_lockdep_is_off() - test for a section between lockdep_off() and lockdep_on()
 * @held: the caller's own list
 *
 * Return: whether the caller is in one. With lockdep those are macros, which get no hook.
 */
static inline bool ksan_lockdep_is_off(const struct ksan_held_locks *held)
{
#ifdef CONFIG_LOCKDEP
	return current->lockdep_recursion;
#else
	return held->lockdep_off;
#endif
}

/**
 * ksan_lock_taken() - add a lock, forgetting the oldest if the list is full
 * @held: the list
 * @lock: its address
 * @use: how it is taken
 * @mark: and in what state
 */
void ksan_lock_taken(struct ksan_held_locks *held, const void *lock,
		     const struct ksan_lock_use *use, struct ksan_lock_mark mark);

/**
 * ksan_lock_forget() - remove the newest use of a lock, if there is one
 * @held: the list
 * @lock: its address
 */
void ksan_lock_forget(struct ksan_held_locks *held, const void *lock);

/**
 * ksan_lock_released() - ksan_lock_forget() for an unlock, which also lowers the preempt count
 * @held: the list
 * @lock: its address
 * @lock_flags: the KSAN_LOCK_* of the unlock
 */
void ksan_lock_released(struct ksan_held_locks *held, const void *lock, unsigned int lock_flags);

/**
 * ksan_lock_downgraded() - make a hold a reader's, which keeps its annotations
 * @held: the list
 * @lock: its address
 * @lock_flags: the KSAN_LOCK_* of the downgrade
 */
void ksan_lock_downgraded(struct ksan_held_locks *held, const void *lock, unsigned int lock_flags);

/**
 * ksan_lock_push() - the fast path of ksan_lock_taken(), for a lock that is free
 * @held: the list
 * @lock: its address
 * @use: how it is taken
 *
 * Return: false, with nothing done, if the slow path is needed.
 */
static inline bool ksan_lock_push(struct ksan_held_locks *held, const void *lock,
				  struct ksan_lock_use use)
{
	unsigned int count = held->count;

	if (count == KSAN_MAX_LOCKS || ksan_lockdep_is_off(held) ||
	    (held->borrowed && held->borrowed == ksan_lock_hash(lock)) ||
	    (count && held->locks[count - 1] == lock))
		return false;

	if (count)
		held->marks[count - 1].returned = true;
	held->locks[count] = lock;
	held->uses[count] = use;
	held->marks[count] = ksan_lock_mark_now(true);
	held->count++;
	return true;
}

/**
 * ksan_lock_pop() - the fast path of ksan_lock_released()
 * @held: the list
 * @lock: its address
 * @lock_flags: the KSAN_LOCK_* of the unlock
 * @shared: whether it is released as a reader
 *
 * Return: false, with nothing done, unless it is the newest lock and held in that mode.
 */
static inline bool ksan_lock_pop(struct ksan_held_locks *held, const void *lock,
				 unsigned int lock_flags, bool shared)
{
	if (!held->count || held->locks[held->count - 1] != lock ||
	    held->uses[held->count - 1].shared != shared ||
	    ((held->uses[held->count - 1].lock_flags | lock_flags) & KSAN_LOCK_NON_OWNER))
		return false;

	held->count--;
	return true;
}

/**
 * ksan_lock_freed() - blank a lock's address, since its memory no longer says who holds it
 * @held: any context's list
 * @lock: its address
 */
void ksan_lock_freed(struct ksan_held_locks *held, const void *lock);

/**
 * ksan_lock_find() - look a lock up
 * @held: any context's list
 * @lock: its address
 * @use: gets its newest use
 *
 * Return: whether it is in the list.
 */
bool ksan_lock_find(const struct ksan_held_locks *held, const void *lock, struct ksan_lock_use *use);

/**
 * ksan_lock_mark_of() - look a lock's mark up
 * @held: any context's list
 * @lock: its address
 *
 * Return: the mark, which is zero if the lock is not in the list.
 */
struct ksan_lock_mark ksan_lock_mark_of(const struct ksan_held_locks *held, const void *lock);

/**
 * ksan_spinlock_is_kept() - test a spinlock's entry against the preempt count
 * @held: the caller's own list, or that of a context that it has interrupted
 * @lock: its address
 * @depth: ksan_preempt_depth(), less what ksan itself has added
 *
 * A spinlock does not record its holder, but it keeps the holder's preempt count raised.
 *
 * Return: true if that count is still raised, was so at each later lock, and the task has
 * stayed on its CPU.
 */
bool ksan_spinlock_is_kept(const struct ksan_held_locks *held, const void *lock, unsigned int depth);

/**
 * ksan_locks_hand_on() - stop counting the locks that are held as this context's to release
 * @held: the list
 * @lock: the one lock, or NULL if it is not known which
 * @only_rwsems: leave the other kinds
 */
void ksan_locks_hand_on(struct ksan_held_locks *held, const void *lock, bool only_rwsems);

/**
 * ksan_line_disabled() - note that the context has disabled an interrupt line or a tasklet
 * @held: its list
 * @line: the line's number, or the lower half of the tasklet's address
 */
void ksan_line_disabled(struct ksan_held_locks *held, u32 line);

/**
 * ksan_line_enabled() - undo one ksan_line_disabled() of the same line, if there was one
 * @held: the list
 * @line: as before
 */
void ksan_line_enabled(struct ksan_held_locks *held, u32 line);

/**
 * ksan_locks_prune() - forget the locks that uninstrumented code must have released
 * @held: the list
 */
void ksan_locks_prune(struct ksan_held_locks *held);

/**
 * ksan_locks_keep_reported() - forget all locks but those that were reported as left held
 * @held: the list of a context that should hold none
 */
void ksan_locks_keep_reported(struct ksan_held_locks *held);

/**
 * ksan_holds_spinlock() - look at the newest lock
 * @held: the list
 *
 * Return: whether it is one that keeps preemption off.
 */
bool ksan_holds_spinlock(const struct ksan_held_locks *held);

/**
 * ksan_lockset_except() - summarise a list
 * @held: the list
 * @left_out: a lock to leave out, or NULL
 *
 * Return: the lockset.
 */
struct ksan_lockset ksan_lockset_except(const struct ksan_held_locks *held, const void *left_out);

/**
 * ksan_lockset_of() - summarise a whole list
 * @held: the list
 *
 * Return: the lockset.
 */
static inline struct ksan_lockset ksan_lockset_of(const struct ksan_held_locks *held)
{
	return ksan_lockset_except(held, NULL);
}

/**
 * ksan_locksets_exclude() - test for a common lock that at least one side holds exclusively
 * @a: one side's locks
 * @b: the other's
 *
 * Return: true if there is one, and rarely by chance, which can only lose a finding.
 */
static inline bool ksan_locksets_exclude(const struct ksan_lockset *a, const struct ksan_lockset *b)
{
	u64 common = (a->exclusive & b->held) | (a->held & b->exclusive);

	return (common >> 32) && (u32)common;
}

/**
 * ksan_locks_save() - prune a list, and intern it for a finding
 * @held: the list
 * @speculative: as for ksan_intern()
 *
 * Return: its handle; 0 if it is empty, or there is no room.
 */
u32 ksan_locks_save(struct ksan_held_locks *held, bool speculative);

/**
 * ksan_locks_saved() - get a saved list back
 * @handle: from ksan_locks_save()
 * @uses: gets its address
 *
 * Return: its length.
 */
unsigned int ksan_locks_saved(u32 handle, const struct ksan_lock_use **uses);

#endif
