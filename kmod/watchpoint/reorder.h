/* SPDX-License-Identifier: GPL-2.0 */
/* Whether a plain store is still in flight behind a later marked one. */
#ifndef _KSAN_STORES_H
#define _KSAN_STORES_H

#include "arch/arch.h"
#include "report/finding.h"

/* @access writes, and is about to be made. */
static inline void ksan_stores_add(struct ksan_stores *stores, const struct ksan_access *access)
{
	stores->interruptions = ksan_arch_interruptions();
	if (access->type & KSAN_ACCESS_MARKED)
		return;

	if (stores->sites[stores->last] != access->site)
		stores->last = (stores->last + 1) % KSAN_MAX_REORDERED;
	stores->addresses[stores->last] = access->address;
	stores->sites[stores->last] = access->site;
}

/* The site that last stored to @address, or 0. */
static inline u32 ksan_stores_find(const struct ksan_stores *stores, unsigned long address)
{
	unsigned int age, i;

	for (age = 0; age < KSAN_MAX_REORDERED; age++) {
		i = (stores->last + KSAN_MAX_REORDERED - age) % KSAN_MAX_REORDERED;
		if (stores->addresses[i] == address)
			return stores->sites[i];
	}
	return 0;
}

/*
 * An interrupt is a barrier, and one that other CPUs can ask for. So a store is in
 * flight only if there has been none since before the store that overtook it.
 */
static inline bool ksan_stores_landed(const struct ksan_stores *stores)
{
	return stores->interruptions != ksan_arch_interruptions();
}

#endif
