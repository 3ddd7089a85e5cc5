/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Time, and what a context may have learned from code that ksan does not see.
 *
 * All unseen code is taken to synchronise. So whenever a context comes back from
 * it, inline code raises the floor of the context's clock to now. Whatever ksan
 * does not understand, or has no room for, ends the same way. That can hide a
 * race, and can't invent one.
 *
 * Some contexts are ordered by nothing but where they run, as a pinned timer is
 * after a section with interrupts off. For those, inline code also marks its CPU
 * before anything that might end such a section, or signal a device.
 */
#ifndef _KSAN_ORDER_H
#define _KSAN_ORDER_H

#include <linux/atomic.h>

#include "context/context.h"

/* The time of the newest recorded access. Only recording one moves it on. */
extern atomic64_t ksan_now;

/*
 * The time at which watched code on this CPU last may have released something.
 * It is negative if that was since the last tick.
 */
DECLARE_PER_CPU(s64, ksan_released);

/* Returns a time that is later than every floor and release so far. */
u64 ksan_order_tick(void);

/* Raises the floor to now. @cause is for the list of calls that hid a race. */
static inline void ksan_order_unseen(struct ksan_context *context, const char *cause)
{
	context->clock.floor = atomic64_read(&ksan_now);
	context->cause = cause;
}

/* The clock of the caller's own @context. */
static inline struct ksan_clock *ksan_clock_of(struct ksan_context *context)
{
	if (unlikely(context->blind))
		ksan_order_unseen(context, NULL);
	return &context->clock;
}

/* Orders @context after the sections that have ended on this CPU, or on any. */
void ksan_order_own_cpu(struct ksan_context *context);
void ksan_order_all_cpus(struct ksan_context *context);

/* What the inline code does before anything that may release. */
void ksan_order_may_release(void);

/* True if the caller may be keeping every other CPU still, as stop_machine() does. */
bool ksan_order_check_stopper(void);

#endif
