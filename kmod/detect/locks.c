// SPDX-License-Identifier: GPL-2.0

#include <linux/hash.h>

#include "detect/locks.h"
#include "stats.h"

static void forget(struct ksan_context *context, unsigned int index)
{
	for (context->nr_locks--; index < context->nr_locks; index++)
		context->locks[index] = context->locks[index + 1];
}

void ksan_lock_released(struct ksan_context *context, const void *lock)
{
	unsigned int i = context->nr_locks;

	while (i--) {
		if (context->locks[i].lock == lock) {
			forget(context, i);
			return;
		}
	}
}

/* Code that is not watched may have released a lock, which leaves its entry behind. */
void ksan_lock_taken(struct ksan_context *context, const void *lock, bool shared)
{
	ksan_lock_released(context, lock);
	if (context->nr_locks == KSAN_MAX_LOCKS) {
		forget(context, 0);
		ksan_count(dropped_locks);
	}
	context->locks[context->nr_locks++] = (struct ksan_held_lock) { lock, shared };
}

struct ksan_lockset ksan_lockset_of(const struct ksan_context *context)
{
	struct ksan_lockset set = {};
	unsigned int i;

	for (i = 0; i < context->nr_locks; i++) {
		u32 hash = hash_ptr(context->locks[i].lock, 10);
		u64 bits = BIT_ULL(hash % 32) | BIT_ULL(32 + hash / 32);

		set.held |= bits;
		if (!context->locks[i].shared)
			set.exclusive |= bits;
	}
	return set;
}
