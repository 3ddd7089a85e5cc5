/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The checks on atomic context: sleeping in it, and a callback that enters or leaves it for
 * good. All is safe in any context.
 */
#ifndef _KSAN_LOCKING_ATOMIC_H
#define _KSAN_LOCKING_ATOMIC_H

#include <linux/rcupdate.h>

#include "report/access.h"
#include "sampling/call.h"

/**
 * ksan_is_atomic() - test for atomic context
 *
 * Return: true if the caller must not sleep.
 */
static __always_inline bool ksan_is_atomic(void)
{
	return preempt_count() || rcu_preempt_depth() || irqs_disabled();
}

/**
 * ksan_check_sleeping() - report a call that may sleep, if it is made in atomic context
 * @call: the call, which has a context
 * @action: KSAN_CALLS, or how it takes the lock that is its object
 * @suspect: the call sleeps only at times, and the kernel does not complain of the others
 */
void ksan_check_sleeping(const struct ksan_call *call, enum ksan_action action, bool suspect);

/**
 * ksan_atomic_state() - pack up what a callback must leave as it found it
 * @context: the caller's own
 *
 * Return: its preemption, interrupt and RCU state and its number of locks; never 0.
 */
u64 ksan_atomic_state(const struct ksan_context *context);

/**
 * ksan_check_returning() - report a callback that returns in another state than it began in
 * @context: the caller's own, which is busy
 * @kind: a KSAN_CALLBACK_*
 * @state: ksan_atomic_state() when it began
 * @pc: where it returns
 */
void ksan_check_returning(struct ksan_context *context, unsigned int kind, u64 state,
			  unsigned long pc);

#endif
