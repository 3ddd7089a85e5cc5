/* SPDX-License-Identifier: GPL-2.0 */
/*
 * ksan's time, and the floor: how a context allows for code that ksan does not see.
 *
 * Unseen code may synchronise with anything. So whenever a context comes back from it,
 * inline code raises the floor of the context's clock to the present time, and every access
 * so far counts as having happened before. ksan does the same for whatever it has no model
 * or no room for. That can hide a race, and cannot invent one.
 *
 * Some contexts are ordered only by where they run, as a pinned timer is after a section
 * with interrupts off. For those, inline code also marks its CPU before anything that might
 * end such a section, or signal a device. Unseen code on that CPU may also have left a message
 * from any other CPU, in memory that is not private. So after a plain read of such memory, the
 * floor rises to the time at which the section began. All here is safe in any context.
 */
#ifndef _KSAN_HB_FLOOR_H
#define _KSAN_HB_FLOOR_H

#include <linux/atomic.h>

#include "context/context.h"

/* The present time. It advances when an access is recorded, or a private flag is written. */
extern atomic64_t ksan_now;

/*
 * The time at which instrumented code on this CPU last may have released something.
 * It is negative if that was after the last ksan_time_tick(), which then fills the time in.
 */
DECLARE_PER_CPU(s64, ksan_released);

/* Advances the time. Returns one that is later than every floor and release so far. */
u64 ksan_time_tick(void);

/* Raises *@time to @least. */
static inline void ksan_time_raise_to(atomic64_t *time, s64 least)
{
	s64 old = atomic64_read(time);

	while (old < least && !atomic64_try_cmpxchg(time, &old, least))
		;
}

/* Raises *@time to the present. */
static inline void ksan_time_raise(atomic64_t *time)
{
	ksan_time_raise_to(time, atomic64_read(&ksan_now));
}

/**
 * ksan_floor_raise() - order a context after every access so far
 * @context: the caller's own
 * @cause: what the unmodelled file shows if this hides a race, or NULL
 */
static inline void ksan_floor_raise(struct ksan_context *context, const char *cause)
{
	context->hb.clock.floor = atomic64_read(&ksan_now);
	context->hb.floor_cause = cause;
}

/* Returns the clock of the caller's own @context, with a floor that can be relied on. */
static inline struct ksan_clock *ksan_clock_of(struct ksan_context *context)
{
	if (unlikely(context->missed_entries))
		ksan_floor_raise(context, NULL);
	return &context->hb.clock;
}

/* Whether a task may count on the CPU that it is on, other than by the lock that it holds. */
static inline bool ksan_is_pinned(void)
{
	return current->nr_cpus_allowed == 1 || current->migration_disabled ||
	       (preempt_count() & PREEMPT_MASK) > PREEMPT_DISABLE_OFFSET ||
	       softirq_count() > SOFTIRQ_DISABLE_OFFSET;
}

/* Notes that @context keeps others off this CPU, and orders it after the last release there. */
void ksan_own_cpu(struct ksan_context *context);

/* The same where it keeps only tasks off, as they were at its last ksan_note_switch(). */
void ksan_own_cpu_among_tasks(struct ksan_context *context);

/* Orders @context after the last release on any CPU. */
void ksan_floor_after_all_cpus(struct ksan_context *context);

/* If other tasks have run since the last call, notes the last release that can have been theirs. */
void ksan_note_switch(struct ksan_context *context);

/* Marks this CPU, as inline code does before anything that may release. */
void ksan_cpu_may_release(void);

/**
 * ksan_is_stopper() - test for a callback of stop_machine()
 *
 * That is ordered against every CPU, so no access up to its end is compared with a later one.
 *
 * Return: true if the caller may be one.
 */
bool ksan_is_stopper(void);

#endif
