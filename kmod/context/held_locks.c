// SPDX-License-Identifier: GPL-2.0

#include <linux/uaccess.h>

#include "base/stats.h"
#include "context/held_locks.h"
#include "context/lockword.h"
#include "lib/intern.h"

#define USE_WORDS (sizeof(struct ksan_lock_use) / sizeof(long))

/* A context whose lines another enables never lowers its count, which must not wrap. */
#define MAX_DISABLED 10000

static void forget(struct ksan_held_locks *held, unsigned int index)
{
	for (held->count--; index < held->count; index++) {
		held->locks[index] = held->locks[index + 1];
		held->uses[index] = held->uses[index + 1];
		held->marks[index] = held->marks[index + 1];
	}
}

/* The index of the newest use of @lock in any context's list, or -1. */
static int index_of(const struct ksan_held_locks *held, const void *lock)
{
	int i = min_t(unsigned int, READ_ONCE(held->count), KSAN_MAX_LOCKS);

	while (--i >= 0 && READ_ONCE(held->locks[i]) != lock)
		;
	return i;
}

void ksan_lock_forget(struct ksan_held_locks *held, const void *lock)
{
	int index = index_of(held, lock);

	if (index >= 0)
		forget(held, index);
}

/* A task may hold an rwsem for reading on its own account, and for others too. */
static int index_of_hold(const struct ksan_held_locks *held, const void *lock, unsigned int lock_flags)
{
	int i = held->count;

	while (i--)
		if (held->locks[i] == lock &&
		    !((held->uses[i].lock_flags ^ lock_flags) & KSAN_LOCK_NON_OWNER))
			return i;
	return index_of(held, lock);
}

void ksan_lock_released(struct ksan_held_locks *held, const void *lock, unsigned int lock_flags)
{
	int index = index_of_hold(held, lock, lock_flags), i;

	if (index < 0) {
		held->borrowed = ksan_lock_hash(lock);
		return;
	}

	/* The hold that ends may be another task's, so this one's entry stays, as an unsure one. */
	if (held->uses[index].shared &&
	    (lock_flags & ~held->uses[index].lock_flags & KSAN_LOCK_NON_OWNER)) {
		held->uses[index].lock_flags |= KSAN_LOCK_NON_OWNER;
		return;
	}

	for (i = index + 1; i < held->count && held->uses[index].spins; i++)
		if (held->marks[i].depth > held->marks[index].depth)
			held->marks[i].depth--;
	forget(held, index);
}

void ksan_lock_downgraded(struct ksan_held_locks *held, const void *lock, unsigned int lock_flags)
{
	int index = index_of(held, lock);

	if (index < 0)
		return;

	held->uses[index].shared = true;
	held->uses[index].lock_flags |= lock_flags & KSAN_LOCK_NON_OWNER;
	held->marks[index].was_free = true;
}

void ksan_lock_freed(struct ksan_held_locks *held, const void *lock)
{
	unsigned int i;

	for (i = 0; i < KSAN_MAX_LOCKS; i++)
		cmpxchg(&held->locks[i], lock, NULL);
}

bool ksan_lock_find(const struct ksan_held_locks *held, const void *lock, struct ksan_lock_use *use)
{
	int index = index_of(held, lock);

	if (index >= 0)
		*use = data_race(held->uses[index]);	/* may be mixed with the next use */
	return index >= 0;
}

struct ksan_lock_mark ksan_lock_mark_of(const struct ksan_held_locks *held, const void *lock)
{
	int index = index_of(held, lock);

	return index >= 0 ? held->marks[index] : (struct ksan_lock_mark) {};
}

bool ksan_spinlock_is_kept(const struct ksan_held_locks *held, const void *lock, unsigned int depth)
{
	int index = index_of(held, lock), i;

	if (index < 0 || !held->uses[index].spins ||
	    held->marks[index].switches != ksan_lock_mark_now(false).switches)
		return false;

	for (i = index + 1; i < held->count; i++)
		depth = min_t(unsigned int, depth, held->marks[i].depth);
	return depth > held->marks[index].depth;
}

void ksan_locks_hand_on(struct ksan_held_locks *held, const void *lock, bool only_rwsems)
{
	unsigned int i;

	for (i = 0; i < held->count; i++)
		if ((!lock || held->locks[i] == lock) &&
		    (!only_rwsems || ksan_lock_kind(held->uses[i].lock_flags) == KSAN_LOCK_RWSEM))
			held->uses[i].lock_flags |= KSAN_LOCK_NON_OWNER;
}

void ksan_line_disabled(struct ksan_held_locks *held, u32 line)
{
	if (held->known_lines < KSAN_MAX_LINES)
		held->lines[held->known_lines++] = line;
	if (held->disabled_lines < MAX_DISABLED)
		held->disabled_lines++;
}

void ksan_line_enabled(struct ksan_held_locks *held, u32 line)
{
	unsigned int i = 0;

	while (i < held->known_lines && held->lines[i] != line)
		i++;
	if (i < held->known_lines)
		held->lines[i] = held->lines[--held->known_lines];
	if (held->disabled_lines > held->known_lines)
		held->disabled_lines--;
}

void ksan_lock_taken(struct ksan_held_locks *held, const void *lock, const struct ksan_lock_use *use,
		     struct ksan_lock_mark mark)
{
	if (!use->shared)
		ksan_lock_forget(held, lock);
	if (held->count == KSAN_MAX_LOCKS)
		ksan_locks_prune(held);
	if (held->count == KSAN_MAX_LOCKS) {
		forget(held, 0);
		held->overflowed = true;
		ksan_count(dropped_locks);
	}
	if (held->count)
		held->marks[held->count - 1].returned = true;
	held->locks[held->count] = lock;
	held->marks[held->count] = mark;
	held->uses[held->count] = *use;
	/* The caller gets its lock back, and may release it and take it anew with an annotation. */
	if (held->borrowed == ksan_lock_hash(lock)) {
		held->uses[held->count].reclassified = true;
		held->borrowed = 0;
	}
	held->count++;
}

bool ksan_holds_spinlock(const struct ksan_held_locks *held)
{
	return held->count && held->uses[held->count - 1].spins;
}

struct ksan_lockset ksan_lockset_except(const struct ksan_held_locks *held, const void *left_out)
{
	struct ksan_lockset set = {};
	unsigned int i;

	for (i = 0; i < held->count; i++) {
		u32 hash = hash_ptr(held->locks[i], 10);
		u64 bits = BIT_ULL(hash % 32) | BIT_ULL(32 + hash / 32);

		if (held->locks[i] == left_out)
			continue;
		set.held |= bits;
		if (!held->uses[i].shared)
			set.exclusive |= bits;
	}
	return set;
}

static bool is_free(const void *lock, unsigned int lock_flags)
{
	struct ksan_lockword word = ksan_lockword(lock, lock_flags);
	u32 value;

	return get_kernel_nofault(value, word.address) || value == word.free;
}

void ksan_locks_prune(struct ksan_held_locks *held)
{
	unsigned int i, spinning = 0;

	for (i = held->count; i--;) {
		const unsigned int lock_flags = held->uses[i].lock_flags;

		if (!is_free(held->locks[i], lock_flags)) {
			spinning += held->uses[i].spins;
			continue;
		}
		/* Nothing releases a private lock unseen, so its call may be about to take it. */
		if ((lock_flags & (KSAN_LOCK_PRIVATE | KSAN_LOCK_NON_OWNER)) == KSAN_LOCK_PRIVATE &&
		    held->locks[i] && !held->uses[i].reported)
			held->overflowed = true;
		forget(held, i);
	}

	/* With more spinlocks than preempt_count() allows for, another CPU holds one by now. */
	if (spinning > ksan_preempt_depth())
		for (i = held->count; i--;)
			if (held->uses[i].spins && !(held->uses[i].lock_flags & KSAN_LOCK_PRIVATE))
				forget(held, i);
}

void ksan_locks_keep_reported(struct ksan_held_locks *held)
{
	unsigned int i = held->count;

	while (i--)
		if (!held->uses[i].reported)
			forget(held, i);
	held->overflowed = false;
	held->borrowed = 0;
}

u32 ksan_locks_save(struct ksan_held_locks *held, bool speculative)
{
	u32 handle;

	ksan_locks_prune(held);
	if (!held->count)
		return 0;

	handle = ksan_intern((const unsigned long *)held->uses, held->count * USE_WORDS, speculative);
	if (!handle)
		ksan_count(dropped_locks);
	return handle;
}

unsigned int ksan_locks_saved(u32 handle, const struct ksan_lock_use **uses)
{
	return ksan_interned(handle, (const unsigned long **)uses) / USE_WORDS;
}
