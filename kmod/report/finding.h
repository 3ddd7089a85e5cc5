/* SPDX-License-Identifier: GPL-2.0 */
/* What a report holds: raw facts, to be formatted when read. */
#ifndef _KSAN_FINDING_H
#define _KSAN_FINDING_H

#include <linux/hash.h>

#include "context/context.h"
#include "context/object.h"

enum ksan_evidence {
	KSAN_CAUGHT,	/* both accesses were in flight at once */
	KSAN_UNORDERED,	/* nothing can have ordered them */
	KSAN_UNDECIDED,	/* as caught, but one may be annotated */
	KSAN_NEAR_MISS,	/* something unseen may have ordered them */
	KSAN_CHANGED,	/* the value changed under a stall, and no writer was seen */
	KSAN_OBSERVED,	/* for all that is no race */
};

/* What a catch saw of a write that came while the other side was stalled. */
enum ksan_value { KSAN_VALUE_UNKNOWN, KSAN_VALUE_SAME, KSAN_VALUE_CHANGED };

enum ksan_kind {
	KSAN_RACE,	/* of a kind that its accesses tell */
	KSAN_DOUBLE_LOCK,
	KSAN_BAD_UNLOCK,
	KSAN_DESTROY_LOCKED,
	KSAN_LOCK_ORDER,
	KSAN_LOCK_HELD,
	KSAN_SLEEP_IN_ATOMIC,
	KSAN_CONTEXT_LEAK,
	KSAN_THREAD_LEAK,
};

/* What a side does. */
enum ksan_deed {
	KSAN_ACCESSES,
	KSAN_TAKES,
	KSAN_TAKES_SHARED,
	KSAN_RELEASES,
	KSAN_RELEASES_SHARED,
	KSAN_INITIALISES,
	KSAN_DESTROYS,
	KSAN_FREES,
	KSAN_CALLS,
	KSAN_RETURNS,
	KSAN_WILL_RUN,
	KSAN_STARTS,
};

/* In an access's type: it is plain in the source, and counts as marked for where it is. */
#define KSAN_ACCESS_BY_REGION (KSAN_ACCESS_MASK + 1)

/* A plain store that has been made, and that a marked one has followed with no barrier between. */
static inline bool ksan_is_reordered(unsigned int type)
{
	return (type & (KSAN_ACCESS_REORDERED | KSAN_ACCESS_ASSERT)) == KSAN_ACCESS_REORDERED;
}

struct ksan_access {
	unsigned long address;
	unsigned long size;
	unsigned int type;	/* KSAN_ACCESS_* */
	u32 site;
	u32 name;		/* in the store */
	u32 deed;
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
	u32 locks;		/* in the store, like the rest */
	u32 origin;
	u32 blocks;		/* the last that it ran, newest first */
	u32 initialised;	/* a struct ksan_stack, for its lock */
};

/* The task stack that the accesses are in. */
struct ksan_stack_owner {
	unsigned long base;	/* 0 if there is none */
	struct ksan_thread thread;
	u32 frames;		/* its ring in the store, newest first */
	u32 era;
};

struct ksan_finding {
	u8 kind;
	u8 evidence;
	u8 value;
	u16 nr_sides;
	u32 more_sides;			/* in the store */
	const char *detail;		/* NULL for a race */
	struct ksan_side sides[2];
	struct ksan_stack sleep;	/* of the second side; no pc if there was none */
	struct ksan_object object;
	struct ksan_stack_owner owner;
};

const struct ksan_side *ksan_finding_side(const struct ksan_finding *finding, unsigned int index);

/* It has no pc if there is none. */
struct ksan_stack ksan_side_initialised(const struct ksan_side *side);

/* Describes the current context's @access, with a @stack that it has taken, or one from @pc. */
void ksan_side_fill(struct ksan_side *side, struct ksan_context *context,
		    const struct ksan_access *access, const struct ksan_stack *stack, bool in_case);
void ksan_side_capture(struct ksan_side *side, struct ksan_context *context,
		       const struct ksan_access *access, unsigned long pc);

/* Calls @visit for each code address in @finding. A return address is given less one. */
void ksan_finding_visit_code(const struct ksan_finding *finding,
			     void (*visit)(unsigned long pc, u32 era, void *data), void *data);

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
