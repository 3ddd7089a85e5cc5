// SPDX-License-Identifier: GPL-2.0

#include <linux/bitops.h>

#include "watchpoint/watchpoint.h"

struct ksan_watchpoint *ksan_watch_arm(struct ksan_watchpoints *table, const void *owner,
				       const struct ksan_access *access, bool bits_only)
{
	struct ksan_watchpoint *watchpoint;
	unsigned long used;
	unsigned int slot;
	u32 round;

	do {
		used = READ_ONCE(table->used);
		if (used == ULONG_MAX)
			return NULL;
		slot = ffz(used);
	} while (test_and_set_bit_lock(slot, &table->used));

	watchpoint = &table->slots[slot];
	round = watchpoint->last_id - watchpoint->last_id % KSAN_NR_WATCHPOINTS;
	watchpoint->last_id = (round + KSAN_NR_WATCHPOINTS ?: KSAN_NR_WATCHPOINTS) + slot;
	watchpoint->owner = owner;
	watchpoint->access = *access;
	watchpoint->bits_only = bits_only;
	watchpoint->needs_change = false;
	watchpoint->drained = false;
	atomic_set(&watchpoint->arrivals, 0);

	/* Pairs with ksan_watch_match(). */
	atomic_set_release(&watchpoint->watch_id, watchpoint->last_id);
	return watchpoint;
}

void ksan_watch_free(struct ksan_watchpoints *table, struct ksan_watchpoint *watchpoint)
{
	clear_bit_unlock(watchpoint - table->slots, &table->used);
}

bool ksan_watch_disarm(struct ksan_watchpoints *table, struct ksan_watchpoint *watchpoint)
{
	if (!atomic_xchg(&watchpoint->watch_id, 0))
		return false;

	ksan_watch_free(table, watchpoint);
	return true;
}

u32 ksan_watch_match(const struct ksan_watchpoint *watchpoint, const void *context,
		     const struct ksan_access *access, u32 *site)
{
	u32 watch_id = atomic_read_acquire(&watchpoint->watch_id);
	/* The copy may be torn, which the second read of the ID shows. */
	struct ksan_access armed = data_race(watchpoint->access);
	const void *owner = READ_ONCE(watchpoint->owner);

	/* What was read above counts only if the slot was not reused meanwhile. */
	smp_rmb();
	if (!watch_id || atomic_read(&watchpoint->watch_id) != watch_id || owner == context)
		return 0;

	*site = armed.site;
	return ksan_overlap(&armed, access) && ksan_can_catch(armed.type, access->type) ?
	       watch_id : 0;
}
