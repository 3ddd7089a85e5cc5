// SPDX-License-Identifier: GPL-2.0

#include <linux/hash.h>
#include <linux/preempt.h>
#include <linux/uaccess.h>

#include "record/locks.h"
#include "record/store.h"
#include "stats.h"

#define USE_WORDS (sizeof(struct ksan_lock_use) / sizeof(long))

static void forget(struct ksan_locks *held, unsigned int index)
{
	for (held->count--; index < held->count; index++) {
		held->locks[index] = held->locks[index + 1];
		held->uses[index] = held->uses[index + 1];
	}
}

bool ksan_lock_released(struct ksan_locks *held, const void *lock)
{
	unsigned int i = held->count;

	while (i--) {
		if (held->locks[i] == lock) {
			bool shared = held->uses[i].shared;

			forget(held, i);
			return shared;
		}
	}
	return false;
}

void ksan_lock_taken(struct ksan_locks *held, const void *lock, const struct ksan_lock_use *use)
{
	if (!use->shared)
		ksan_lock_released(held, lock);
	if (held->count == KSAN_MAX_LOCKS) {
		forget(held, 0);
		ksan_count(dropped_locks);
	}
	held->locks[held->count] = lock;
	held->uses[held->count++] = *use;
}

bool ksan_holds_spinlock(const struct ksan_locks *held)
{
	return held->count && held->uses[held->count - 1].spins;
}

struct ksan_lockset ksan_lockset_of(const struct ksan_locks *held)
{
	struct ksan_lockset set = {};
	unsigned int i;

	for (i = 0; i < held->count; i++) {
		u32 hash = hash_ptr(held->locks[i], 10);
		u64 bits = BIT_ULL(hash % 32) | BIT_ULL(32 + hash / 32);

		set.held |= bits;
		if (!held->uses[i].shared)
			set.exclusive |= bits;
	}
	return set;
}

/* Unseen code may have released it. Every kind of lock starts with a word that is 0 when free. */
static bool is_surely_released(const void *lock, const struct ksan_lock_use *use)
{
	u32 word;

	return (use->spins && !preempt_count()) || get_kernel_nofault(word, (const u32 *)lock) ||
	       !word;
}

u32 ksan_locks_save(struct ksan_locks *held, bool in_case)
{
	unsigned int i = held->count;
	u32 handle;

	while (i--)
		if (is_surely_released(held->locks[i], &held->uses[i]))
			forget(held, i);
	if (!held->count)
		return 0;

	handle = ksan_store((const unsigned long *)held->uses, held->count * USE_WORDS, in_case);
	if (!handle)
		ksan_count(dropped_locks);
	return handle;
}

unsigned int ksan_locks_saved(u32 handle, const struct ksan_lock_use **uses)
{
	return ksan_stored(handle, (const unsigned long **)uses) / USE_WORDS;
}
