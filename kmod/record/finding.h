/* SPDX-License-Identifier: GPL-2.0 */
/* What a report holds: raw facts, to be formatted when read. */
#ifndef _KSAN_FINDING_H
#define _KSAN_FINDING_H

#include <linux/hash.h>

#include "record/context.h"
#include "record/object.h"

enum ksan_evidence {
	KSAN_CAUGHT,	/* both accesses were in flight at once */
	KSAN_UNORDERED,	/* nothing can have ordered them */
	KSAN_UNDECIDED,	/* as caught, but one may be annotated */
	KSAN_NEAR_MISS,	/* something unseen may have ordered them */
	KSAN_CHANGED,	/* the value changed under a stall, and no writer was seen */
};

struct ksan_access {
	unsigned long address;
	unsigned long size;
	unsigned int type;	/* KSAN_ACCESS_* */
	u32 site;
};

static inline bool ksan_overlap(const struct ksan_access *a, const struct ksan_access *b)
{
	return a->size && b->size &&
	       (a->address - b->address < b->size || b->address - a->address < a->size);
}

static inline unsigned long ksan_first_common(const struct ksan_access *a,
					      const struct ksan_access *b)
{
	return max(a->address, b->address);
}

struct ksan_side {
	struct ksan_access access;
	struct ksan_stack stack;
	struct ksan_thread thread;
	u32 locks;		/* in the store, like the origin */
	u32 origin;
};

struct ksan_finding {
	u8 evidence;
	u8 nr_sides;
	struct ksan_side sides[2];
	struct ksan_stack sleep;	/* of the second side; no pc if there was none */
	struct ksan_object object;
};

/* Describes the current context's @access, with a @stack that it has taken, or one from @pc. */
void ksan_side_fill(struct ksan_side *side, struct ksan_context *context,
		    const struct ksan_access *access, const struct ksan_stack *stack, bool in_case);
void ksan_side_capture(struct ksan_side *side, struct ksan_context *context,
		       const struct ksan_access *access, unsigned long pc);

void ksan_finding_visit_stacks(const struct ksan_finding *finding,
			       void (*visit)(const struct ksan_stack *stack, void *data), void *data);

/* For what has no site: a free, or code that was not rebuilt. No site's ID has the top bit. */
static inline u32 ksan_site_id_of_pc(unsigned long pc)
{
	return hash_long(pc, 32) | BIT(31);
}

/* Two sites are one race, whichever came first. Never zero, since no site is. */
static inline u64 ksan_race_key(u32 site, u32 other)
{
	return (u64)max(site, other) << 32 | min(site, other);
}

#endif
