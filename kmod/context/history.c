// SPDX-License-Identifier: GPL-2.0

#include <linux/thread_info.h>

#include "arch/arch.h"
#include "base/stats.h"
#include "context/current.h"
#include "context/history.h"
#include "lib/intern.h"

struct search {
	unsigned long address;
	const struct ksan_context *found;
};

/* The copy is too large for the stack of an interrupt. */
static struct ksan_frame copy[KSAN_RING_FRAMES];
static unsigned long copy_lock;

/* A dead task keeps its context for a while, and its stack may have gone to a newer one. */
static bool try_stack(const struct ksan_context *context, void *data)
{
	struct search *search = data;

	if (search->address - READ_ONCE(context->stack_base) < THREAD_SIZE &&
	    (!search->found || (s32)(context->id - search->found->id) > 0))
		search->found = context;
	return false;
}

static u32 save_ring(const struct ksan_ring *ring)
{
	const struct ksan_frame *next = READ_ONCE(ring->next);
	unsigned int count = 0, age;
	u32 handle = 0;

	if (!test_and_set_bit_lock(0, &copy_lock)) {
		for (age = 0; age < KSAN_RING_FRAMES; age++) {
			copy[count] = ksan_ring_frame(ring, next, age);
			count += copy[count].pc != 0;
		}
		handle = ksan_intern((const unsigned long *)copy, count * sizeof(*copy) / sizeof(long),
				    true);
		clear_bit_unlock(0, &copy_lock);
	}
	if (!handle)
		ksan_count(dropped_stacks);
	return handle;
}

void ksan_stack_owner_find(unsigned long address, struct ksan_stack_owner *owner)
{
	struct search search = { address };

	*owner = (struct ksan_stack_owner) { .generation = ksan_generation() };
	if (!ksan_arch_is_on_task_stack(address))
		return;

	rcu_read_lock();
	ksan_contexts_find(try_stack, &search);
	if (search.found && ksan_context_describe(search.found, &owner->thread)) {
		owner->base = search.found->stack_base;
		owner->frames = save_ring(&search.found->ring);
	}
	rcu_read_unlock();
}

static bool forget_in(const struct ksan_context *context, void *text)
{
	struct ksan_frame *frames = (struct ksan_frame *)context->ring.frames, *frame;

	for (frame = frames; frame < frames + KSAN_RING_FRAMES; frame++) {
		unsigned long pc = READ_ONCE(frame->pc);

		if (ksan_in_range(text, pc))
			cmpxchg(&frame->pc, pc, 0);
	}
	return false;
}

void ksan_history_forget(struct ksan_range text)
{
	rcu_read_lock();
	ksan_contexts_find(forget_in, &text);
	rcu_read_unlock();
}
