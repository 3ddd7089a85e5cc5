/* SPDX-License-Identifier: GPL-2.0 */
/*
 * With no barrier between them, a marked store may overtake an earlier plain one. The plain
 * store then has a second site after the marked one, and can be caught there.
 */
#ifndef _KSAN_WATCHPOINT_REORDER_H
#define _KSAN_WATCHPOINT_REORDER_H

#include "arch/arch.h"
#include "report/finding.h"

/**
 * ksan_stores_add() - note a store
 * @stores: those of the caller's own context
 * @access: the store, which is about to be made
 */
static inline void ksan_stores_add(struct ksan_recent_stores *stores,
				   const struct ksan_access *access)
{
	stores->interruptions = ksan_arch_interruptions();
	if (access->type & KSAN_ACCESS_MARKED)
		return;

	if (stores->sites[stores->last] != access->site)
		stores->last = (stores->last + 1) % KSAN_MAX_REORDERED;
	stores->addresses[stores->last] = access->address;
	stores->sites[stores->last] = access->site;
}

/**
 * ksan_stores_find() - find the first site of a reordered store
 * @stores: those of the caller's own context
 * @address: what it stored to
 *
 * Return: the site's ID, or 0 if that site was not enabled.
 */
static inline u32 ksan_stores_find(const struct ksan_recent_stores *stores, unsigned long address)
{
	unsigned int age, i;

	for (age = 0; age < KSAN_MAX_REORDERED; age++) {
		i = (stores->last + KSAN_MAX_REORDERED - age) % KSAN_MAX_REORDERED;
		if (stores->addresses[i] == address)
			return stores->sites[i];
	}
	return 0;
}

/**
 * ksan_stores_drained() - test whether the recent stores may have stopped being in flight
 * @stores: those of the caller's own context
 *
 * An interrupt is a barrier, and one that other CPUs can ask for.
 *
 * Return: true if there has been one since before the last store.
 */
static inline bool ksan_stores_drained(const struct ksan_recent_stores *stores)
{
	return stores->interruptions != ksan_arch_interruptions();
}

#endif
