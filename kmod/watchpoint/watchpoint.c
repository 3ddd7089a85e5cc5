// SPDX-License-Identifier: GPL-2.0

#include <linux/bitops.h>

#include "report/access.h"
#include "watchpoint/watchpoint.h"

struct ksan_watchpoint *ksan_watch_arm(struct ksan_watchpoints *table, const void *owner,
				       const struct ksan_access *access, bool bits_only)
{
	struct ksan_watchpoint *watchpoint;
	unsigned long used;
	unsigned int slot;
	u32 generation;

	do {
		used = READ_ONCE(table->used);
		if (used == ULONG_MAX)
			return NULL;
		slot = ffz(used);
	} while (test_and_set_bit_lock(slot, &table->used));

	watchpoint = &table->slots[slot];
	generation = watchpoint->last_ticket - watchpoint->last_ticket % KSAN_NR_WATCHPOINTS;
	watchpoint->last_ticket = (generation + KSAN_NR_WATCHPOINTS ?: KSAN_NR_WATCHPOINTS) + slot;
	watchpoint->owner = owner;
	watchpoint->access = *access;
	watchpoint->bits_only = bits_only;
	watchpoint->needs_change = false;
	watchpoint->landed = false;
	atomic_set(&watchpoint->arrivals, 0);

	/* Pairs with ksan_watch_match(). */
	atomic_set_release(&watchpoint->ticket, watchpoint->last_ticket);
	return watchpoint;
}

void ksan_watch_free(struct ksan_watchpoints *table, struct ksan_watchpoint *watchpoint)
{
	clear_bit_unlock(watchpoint - table->slots, &table->used);
}

bool ksan_watch_disarm(struct ksan_watchpoints *table, struct ksan_watchpoint *watchpoint)
{
	if (!atomic_xchg(&watchpoint->ticket, 0))
		return false;

	ksan_watch_free(table, watchpoint);
	return true;
}

u32 ksan_watch_match(const struct ksan_watchpoint *watchpoint, const void *context,
		     const struct ksan_access *access, u32 *site)
{
	u32 ticket = atomic_read_acquire(&watchpoint->ticket);
	/* May be torn. */
	struct ksan_access armed = data_race(watchpoint->access);
	const void *owner = READ_ONCE(watchpoint->owner);

	/* What was read above counts only if the slot was not reused meanwhile. */
	smp_rmb();
	if (!ticket || atomic_read(&watchpoint->ticket) != ticket || owner == context)
		return 0;

	*site = armed.site;
	return ksan_overlap(&armed, access) && ksan_can_catch(armed.type, access->type) ? ticket : 0;
}
