// SPDX-License-Identifier: GPL-2.0
/* deferred.c and kthread.c know what started each callback, and this file acts on that. */

#include "arch/arch.h"
#include "hb/callback.h"
#include "hb/floor.h"
#include "hb/past_access.h"
#include "hb/sync.h"

u32 ksan_origin_of_call(const struct ksan_call *call, enum ksan_origin_kind kind)
{
	struct ksan_stack stack;
	struct ksan_site *site;

	if (!call->context)
		return 0;

	stack = ksan_call_stack(call, &site);
	return stack.callers ? ksan_origin_add(kind, &stack, call->context->callback.origin) : 0;
}

u16 ksan_held_cpu(void)
{
	return preemptible() && !softirq_count() ? 0 : 1 + smp_processor_id();
}

/*
 * The stack and the task that a callback runs on may have had other users since it was started.
 * Only the raised floor would order their accesses, so those must be forgotten.
 */
static void restore_floor(struct ksan_context *context, u64 floor)
{
	struct ksan_range stack = ksan_arch_current_stack();

	ksan_past_accesses_void(stack.base, stack.size);
	ksan_past_accesses_void((unsigned long)current, sizeof(*current));
	context->hb.clock.floor = floor;
	context->hb.owned_cpu = 0;
	if (!in_task())
		context->hb.floor_cause = NULL;
}

void ksan_callback_begin(struct ksan_context *context, const void *object,
			 const struct ksan_callback_start *start, u64 floor)
{
	context->callback.origin = start->origin;
	if (!start->seen)
		return;

	restore_floor(context, floor);
	ksan_acquire(object, context, false);
	if (start->pinned || start->held_cpu == 1 + smp_processor_id())
		ksan_own_cpu(context);
}

/* A threaded handler keeps its raised floor, since unseen code has woken it. */
void ksan_irq_handler_begin(struct ksan_context *context, u64 floor)
{
	if (!in_hardirq())
		return;

	/* Whatever made the device interrupt came after the last release on some CPU. */
	restore_floor(context, floor);
	ksan_floor_after_all_cpus(context);
}
