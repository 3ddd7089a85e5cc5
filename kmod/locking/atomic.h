/* SPDX-License-Identifier: GPL-2.0 */
/* Sleeping where that is not allowed, and callbacks that leave a mess. Safe in any context. */
#ifndef _KSAN_ATOMIC_H
#define _KSAN_ATOMIC_H

#include <linux/rcupdate.h>

#include "sampling/event.h"

static __always_inline bool ksan_is_atomic(void)
{
	return preempt_count() || rcu_preempt_depth() || irqs_disabled();
}

/* @call may sleep. If @deed is to take a lock, that is its object. */
void ksan_check_sleeping(const struct ksan_call *call, enum ksan_deed deed);

/* What a callback must leave as it found it. Never 0. */
u64 ksan_callback_state(const struct ksan_context *context);

/* A KSAN_CALLBACK_* of that @kind, which began in @state, returns at @pc. */
void ksan_check_returning(struct ksan_context *context, unsigned int kind, u64 state,
			  unsigned long pc);

#endif
