// SPDX-License-Identifier: GPL-2.0
/* What every context has, whether it is a task's or an interrupt's. */

#include <linux/export.h>
#include <linux/random.h>

#include "context/context.h"

static_assert(offsetof(struct ksan_context, ring.next) == KSAN_CONTEXT_NEXT);
static_assert(offsetof(struct ksan_context, task) == KSAN_CONTEXT_TASK);
static_assert(offsetof(struct ksan_context, level_bits) == KSAN_CONTEXT_LEVEL);
static_assert(offsetof(struct ksan_context, hb.callee) == KSAN_CONTEXT_CALLEE);
static_assert(offsetof(struct ksan_context, hb.floor_cause) == KSAN_CONTEXT_CAUSE);
static_assert(offsetof(struct ksan_context, hb.owned_cpu) == KSAN_CONTEXT_OWNED);
static_assert(offsetof(struct ksan_context, hb.clock.floor) == KSAN_CONTEXT_FLOOR);
static_assert(sizeof(struct ksan_context) == KSAN_RING_ALIGN);
static_assert(sizeof(struct ksan_frame) == KSAN_FRAME_BYTES);
static_assert(KSAN_LEVEL_MASK == (NMI_MASK | HARDIRQ_MASK | SOFTIRQ_OFFSET));
static_assert(KSAN_RING_ALIGN <= PAGE_SIZE);

DEFINE_PER_CPU(struct ksan_context *, ksan_cached_context);
EXPORT_PER_CPU_SYMBOL(ksan_cached_context);

struct ksan_context *ksan_dummy_context __read_mostly;

static atomic_t last_id;

void ksan_context_reset(struct ksan_context *context)
{
	const size_t start = offsetofend(struct ksan_context, task);

	/* Inline code may still compare the task of a retired context, so it is never 0. */
	context->task = KSAN_NO_TASK;
	memset((char *)context + start, 0, sizeof(*context) - start);
	ksan_ring_init(&context->ring);
	context->id = atomic_inc_return(&last_id) ?: atomic_inc_return(&last_id);
	context->random = get_random_u32() | 1;
}

void ksan_thread_of(struct ksan_thread *thread, const struct ksan_context *context)
{
	thread->level = ksan_context_level(context);
	/* With PREEMPT_RT a softirq runs in a task, and in that task's context. */
	if (IS_ENABLED(CONFIG_PREEMPT_RT) && thread->level == KSAN_TASK && in_serving_softirq())
		thread->level = KSAN_SOFTIRQ;
	thread->cpu = raw_smp_processor_id();
	thread->pid = current->pid;
	memcpy(thread->comm, current->comm, sizeof(thread->comm));
}
