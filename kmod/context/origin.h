/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Why a context is running: this work was queued by that timer, which that call
 * armed. The chains form a tree, whose nodes are interned.
 */
#ifndef _KSAN_ORIGIN_H
#define _KSAN_ORIGIN_H

#include "context/stack.h"

enum ksan_origin_kind {
	KSAN_WORK_QUEUED,
	KSAN_TIMER_ARMED,
	KSAN_HRTIMER_STARTED,
	KSAN_TASKLET_SCHEDULED,
	KSAN_IRQ_WORK_QUEUED,
	KSAN_THREAD_CREATED,
};

/**
 * struct ksan_origin - one link of a chain
 * @stack: of the call that started the callback or thread
 * @previous: the handle of that caller's own origin, or 0
 * @kind: an enum ksan_origin_kind
 * @depth: the number of links from here on
 */
struct ksan_origin {
	struct ksan_stack stack;
	u32 previous;
	u16 kind;
	u16 depth;
};

/**
 * ksan_origin_add() - extend a chain
 * @kind: what the call does
 * @stack: the call's stack
 * @previous: the handle of the caller's own origin, or 0
 *
 * Context: Any.
 * Return: the new link's handle, or 0 if there is no room.
 */
u32 ksan_origin_add(enum ksan_origin_kind kind, const struct ksan_stack *stack, u32 previous);

/**
 * ksan_origin() - get a link
 * @handle: its handle
 *
 * Return: the link, or NULL for handle 0.
 */
const struct ksan_origin *ksan_origin(u32 handle);

#endif
