/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Kernel threads that instrumented code creates. The first wake-up of one is a release,
 * and its function acquires. All but init is safe in any context.
 */
#ifndef _KSAN_HB_KTHREAD_H
#define _KSAN_HB_KTHREAD_H

#include "hb/callback.h"

/**
 * ksan_kthread_created() - start to follow a thread
 * @call: has returned the task, or an error
 */
void ksan_kthread_created(const struct ksan_call *call);

/**
 * ksan_kthread_waking() - release to a task, if it is a thread that has yet to be woken
 * @call: is about to wake the task, and may have no context
 */
void ksan_kthread_waking(const struct ksan_call *call);

/**
 * ksan_kthread_begin() - begin the current thread's function
 * @context: the caller's own
 * @floor: its floor before the function's entry code raised it
 * @function: the function
 */
void ksan_kthread_begin(struct ksan_context *context, u64 floor, unsigned long function);

/**
 * ksan_kthread_end() - note that a context no longer runs its thread's function
 * @context: the caller's own
 */
static inline void ksan_kthread_end(struct ksan_context *context)
{
	WRITE_ONCE(context->callback.function, 0);
}

/**
 * ksan_kthread_is_unstarted() - test for a thread that has yet to enter its function
 * @task: any task
 * @origin: if so, gets the handle of its origin
 *
 * Return: false too if it is not one that is being followed.
 */
bool ksan_kthread_is_unstarted(const struct task_struct *task, u32 *origin);

int ksan_kthread_init(void);

#endif
