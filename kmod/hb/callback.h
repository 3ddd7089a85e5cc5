/* SPDX-License-Identifier: GPL-2.0 */
/*
 * What all callbacks have in common. Entry from the core kernel raises the floor, which would
 * hide every race with what came before. So where all that can start a callback was seen, the
 * floor is put back, and the callback acquires only from the contexts that started it.
 * All is safe in any context.
 */
#ifndef _KSAN_HB_CALLBACK_H
#define _KSAN_HB_CALLBACK_H

#include "context/origin.h"
#include "sampling/call.h"

/**
 * struct ksan_callback_start - how the next run of a callback or a thread was asked for
 * @origin: the handle of the struct ksan_origin of that call, or 0
 * @held_cpu: 1 + the CPU that the caller was keeping other contexts off, or 0
 * @pinned: it will run on a CPU that its user may rely on
 * @seen: every call that can have started it had a hook
 */
struct ksan_callback_start {
	u32 origin;
	u16 held_cpu;
	bool pinned;
	bool seen;
};

/* Returns the handle of a new origin for @call, or 0 if its stack is not sampled. */
u32 ksan_origin_of_call(const struct ksan_call *call, enum ksan_origin_kind kind);

/* Returns the caller's @held_cpu. Ask before locking a table, which disables preemption. */
u16 ksan_held_cpu(void);

/*
 * Begins a callback of @object in @context, whose entry code has raised the floor from @floor.
 * Preemption must be off.
 */
void ksan_callback_begin(struct ksan_context *context, const void *object,
			 const struct ksan_callback_start *start, u64 floor);

/**
 * ksan_irq_handler_begin() - begin an interrupt handler
 * @context: the caller's own
 * @floor: its floor before the handler's entry code raised it
 */
void ksan_irq_handler_begin(struct ksan_context *context, u64 floor);

#endif
