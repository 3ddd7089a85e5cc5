/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Earlier accesses, each with all that a report says of it. Unlike the shadow,
 * these are evidence: a witness may be lost, but is never wrong. Safe in any
 * context.
 */
#ifndef _KSAN_WITNESS_H
#define _KSAN_WITNESS_H

#include <linux/jiffies.h>

#include "report/finding.h"

struct ksan_witness {
	struct ksan_side side;
	struct ksan_lockset locks;
	u64 time;
	u32 context;
	u32 recorded;	/* in jiffies */
	u16 heat;	/* of its site: the hottest is dropped first */
	s8 shuts_out;	/* the levels up to this could not start on its CPU meanwhile */
	bool spins;	/* it held a spinlock */
};

static inline u32 ksan_witness_age(const struct ksan_witness *witness)
{
	return (u32)jiffies - witness->recorded;
}

void ksan_witness_add(const struct ksan_witness *witness);

/* Calls @visit with a copy of each witness after @since, up to @until, that fits @access. */
void ksan_witnesses_visit(const struct ksan_access *access, u64 since, u64 until,
			  void (*visit)(const struct ksan_witness *witness, void *data), void *data);

/* The pages of this range have a new user: what was done to them so far is void. */
void ksan_witnesses_void(unsigned long address, unsigned long size);
void ksan_witnesses_void_all(void);

int ksan_witness_init(void);

#endif
