/* SPDX-License-Identifier: GPL-2.0 */
/* Puts together the reports that are not races. Safe in any context. */
#ifndef _KSAN_OBSERVE_H
#define _KSAN_OBSERVE_H

#include "sampling/event.h"

/* What a side of such a report is about. */
struct ksan_subject {
	const void *lock;	/* may be NULL */
	u32 name;
};

/* A side for what the caller's own @context does at @stack. */
void ksan_side_here(struct ksan_side *side, struct ksan_context *context, enum ksan_deed deed,
		    const struct ksan_stack *stack, struct ksan_subject subject);

/* A side for the taking of @lock by @holder, which may be any context. */
void ksan_side_of_holder(struct ksan_side *side, const struct ksan_context *holder,
			 const void *lock, const struct ksan_lock_use *use);

/* Counts a repeat. If it returns false, the caller must go on to ksan_observe(). */
bool ksan_observed_before(enum ksan_kind kind, unsigned long pc, unsigned long other_pc);

/* The two places that are given above are those of the first two of the @count @sides. */
void ksan_observe(enum ksan_kind kind, const char *detail, const struct ksan_side *sides,
		  unsigned int count);

/* Reports what @context does at @pc, and if there is a @holder, where that took the lock. */
struct ksan_misuse {
	enum ksan_kind kind;
	const char *detail;
	enum ksan_deed deed;
	struct ksan_subject subject;
	const struct ksan_context *holder;
	struct ksan_lock_use use;
};

void ksan_observe_misuse(struct ksan_context *context, unsigned long pc,
			 const struct ksan_misuse *misuse);

#endif
