/* SPDX-License-Identifier: GPL-2.0 */
/* The checks on who may take, release and destroy a lock. All is safe in any context. */
#ifndef _KSAN_LOCKING_OWNERSHIP_H
#define _KSAN_LOCKING_OWNERSHIP_H

#include "locking/observe.h"

/* Whether @holder's entry for @lock agrees with the lock itself, though another may have it. */
bool ksan_may_hold(const struct ksan_context *holder, const void *lock,
		   const struct ksan_lock_use *use);

/**
 * ksan_still_holds() - check that uninstrumented code has not released a listed lock
 * @holder: the caller's own context, or one that it has interrupted
 * @lock: the lock
 * @use: its entry in that context's list
 * @preempt_depth: ksan_preempt_depth(), less what ksan itself has added
 *
 * Return: true if the lock's state, or the preempt count, shows that @holder has it.
 */
bool ksan_still_holds(const struct ksan_context *holder, const void *lock,
		      const struct ksan_lock_use *use, unsigned int preempt_depth);

/* Reports a double lock, before @call is made. Returns false if the call may never return. */
bool ksan_check_locking(const struct ksan_call *call, bool shared);

/* Reports a bad unlock, before @call is made. */
void ksan_check_unlocking(const struct ksan_call *call, bool shared);

/* Reports a held lock that @context frees, destroys or initialises again at @pc. */
void ksan_check_destroying(struct ksan_context *context, unsigned long pc, enum ksan_action action,
			   struct ksan_subject subject, unsigned int lock_flags, unsigned int preempt_depth);

/* Reports a held lock that @call initialises again. New memory may only look held. */
void ksan_check_initialising(const struct ksan_call *call);

/**
 * ksan_check_ending() - report the locks that a callback, system call or thread leaves held
 * @context: the caller's own, which is busy
 * @pc: where it ends, or 0 if that is in uninstrumented code
 * @depth: how many locks were held when it began
 * @detail: what the report says, or NULL to make none
 *
 * Return: whether it leaves a spinlock held.
 */
bool ksan_check_ending(struct ksan_context *context, unsigned long pc, unsigned int depth,
		       const char *detail);

/**
 * ksan_check_unloading() - report a module's static locks that are held as it goes
 * @mod: the module
 */
void ksan_check_unloading(const struct module *mod);

#endif
