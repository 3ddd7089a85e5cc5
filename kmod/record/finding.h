/* SPDX-License-Identifier: GPL-2.0 */
/* What a report holds: raw facts, to be formatted when read. */
#ifndef _KSAN_FINDING_H
#define _KSAN_FINDING_H

#include "record/context.h"
#include "record/stack.h"

enum ksan_kind { KSAN_DATA_RACE, KSAN_EXCLUSIVE };

enum ksan_evidence {
	KSAN_CAUGHT,	/* both accesses were in flight at once */
	KSAN_CHANGED,	/* the value changed under a stall, and no writer was seen */
};

struct ksan_access {
	unsigned long address;
	unsigned long size;
	unsigned int type;	/* KSAN_ACCESS_* */
	u32 site;
};

struct ksan_side {
	struct ksan_access access;
	struct ksan_stack stack;
	struct ksan_thread thread;
};

struct ksan_finding {
	u8 kind;
	u8 evidence;
	u8 nr_sides;
	struct ksan_side sides[2];
};

/* Two sites are one race, whichever came first. Never zero, since no site is. */
static inline u64 ksan_race_key(u32 site, u32 other)
{
	return (u64)max(site, other) << 32 | min(site, other);
}

#endif
