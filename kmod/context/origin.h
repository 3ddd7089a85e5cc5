/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Why a context is running: this work was queued by that timer, which that call
 * armed. The chains form a tree in the store, each node kept once.
 */
#ifndef _KSAN_ORIGIN_H
#define _KSAN_ORIGIN_H

#include "context/stack.h"

enum ksan_cause {
	KSAN_WORK_QUEUED,
	KSAN_TIMER_ARMED,
	KSAN_HRTIMER_STARTED,
	KSAN_TASKLET_SCHEDULED,
	KSAN_IRQ_WORK_QUEUED,
	KSAN_THREAD_CREATED,
};

struct ksan_origin {
	struct ksan_stack stack;
	u32 previous;
	u16 cause;
	u16 depth;	/* nodes in the chain from here */
};

/* Returns the handle of the new node, or 0. Safe in any context. */
u32 ksan_origin_add(enum ksan_cause cause, const struct ksan_stack *stack, u32 previous);

/* NULL for handle 0. */
const struct ksan_origin *ksan_origin(u32 handle);

#endif
