/* SPDX-License-Identifier: GPL-2.0 */
/* Work, timers, tasklets, threads and IRQ handlers. Safe in any context. */
#ifndef _KSAN_CALLBACK_H
#define _KSAN_CALLBACK_H

#include "sampling/event.h"
#include "context/origin.h"

void ksan_queueing(const struct ksan_call *call, enum ksan_cause cause);
void ksan_joined(const struct ksan_call *call, bool waited);
void ksan_thread_created(const struct ksan_call *call);
void ksan_thread_waking(const struct ksan_call *call);

/*
 * The core kernel has called @function, a KSAN_CALLBACK_* of that @kind. Its
 * entry code has raised the floor from @floor.
 */
void ksan_callback_begin(struct ksan_context *context, unsigned int kind, const void *object,
			 u64 floor, unsigned long function);
void ksan_callback_end(struct ksan_context *context, const void *object);

#endif
