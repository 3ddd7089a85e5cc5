/* SPDX-License-Identifier: GPL-2.0 */
/* Builds the reports that are no races, whose evidence is "observed". Safe in any context. */
#ifndef _KSAN_OBSERVE_H
#define _KSAN_OBSERVE_H

#include "report/finding.h"
#include "sampling/call.h"

/* The lock that a side of such a report acts on, and its interned name. */
struct ksan_subject {
	const void *lock;	/* may be NULL */
	u32 name;
};

/* Fills in a side for what the caller's own @context does at @stack. */
void ksan_side_here(struct ksan_side *side, struct ksan_context *context, enum ksan_action action,
		    const struct ksan_stack *stack, struct ksan_subject subject);

/* Fills in a side for the taking of @lock by @holder, which may be any context. */
void ksan_side_of_holder(struct ksan_side *side, const struct ksan_context *holder,
			 const void *lock, const struct ksan_lock_use *use);

/* Counts a repeat if this report is known. If it is not, the caller must go on to ksan_observe(). */
bool ksan_observed_before(enum ksan_kind kind, unsigned long pc, unsigned long other_pc);

/* Logs a report, which is known by its @kind and the top frames of its first two @sides. */
void ksan_observe(enum ksan_kind kind, const char *detail, const struct ksan_side *sides,
		  unsigned int count);

/* Logs a suspect, or counts a repeat of it. */
void ksan_suspect(enum ksan_kind kind, const char *detail, const struct ksan_side *sides,
		  unsigned int count);

/*
 * Logs what @mod has left behind after its exit function, or counts a repeat. The kernel has yet to
 * wait for async functions then, so for a module that schedules any it is a suspect.
 */
void ksan_observe_unloading(const struct module *mod, enum ksan_kind kind, const char *detail,
			    const struct ksan_side *sides, unsigned int count);

/* One wrong step. If there is a @holder of the lock, @use is how that took it. */
struct ksan_misuse {
	enum ksan_kind kind;
	const char *detail;
	enum ksan_action action;
	struct ksan_subject subject;
	const struct ksan_context *holder;
	struct ksan_lock_use use;
	bool suspect;		/* it is only likely */
};

/* Logs the @misuse that the caller's own @context makes at @pc. */
void ksan_observe_misuse(struct ksan_context *context, unsigned long pc,
			 const struct ksan_misuse *misuse);

#endif
