/* SPDX-License-Identifier: GPL-2.0 */
/* Who may take, release and destroy a lock. Safe in any context, unless it says otherwise. */
#ifndef _KSAN_OWNERSHIP_H
#define _KSAN_OWNERSHIP_H

#include "locking/observe.h"

/* Whether @holder's entry for @lock agrees with the lock itself. */
bool ksan_still_holds(const struct ksan_context *holder, const void *lock,
		      const struct ksan_lock_use *use);

/* Before the call. Returns false if it will never return. */
bool ksan_check_locking(const struct ksan_call *call, bool shared);
void ksan_check_unlocking(const struct ksan_call *call, bool shared);

/* @context, at @pc, does @deed to a lock that has not been freed since it was initialised. */
void ksan_check_destroying(struct ksan_context *context, unsigned long pc, enum ksan_deed deed,
			   struct ksan_subject subject, unsigned int how);

/* The same for the call, on memory that may hold anything. */
void ksan_check_initialising(const struct ksan_call *call);

/*
 * Something of @context ends, at @pc or in unseen code if that is 0, that began
 * with @depth locks held. Returns whether it leaves a spinning lock held.
 */
bool ksan_check_ending(struct ksan_context *context, unsigned long pc, unsigned int depth,
		       const char *detail);

/* In a task. */
void ksan_check_unloading(const struct module *mod);

#endif
