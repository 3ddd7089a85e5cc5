/* SPDX-License-Identifier: GPL-2.0 */
/* A context is one thread of execution: a task, or one level of interrupt on one CPU. */
#ifndef _KSAN_CONTEXT_CONTEXT_H
#define _KSAN_CONTEXT_CONTEXT_H

#include <linux/llist.h>
#include <linux/percpu.h>
#include <linux/preempt.h>
#include <linux/sched.h>

#include "context/held_locks.h"
#include "context/parts.h"
#include "context/regions.h"
#include "lib/ring.h"

/* Numbered as interrupt_context_level() does. */
enum ksan_level { KSAN_TASK, KSAN_SOFTIRQ, KSAN_HARDIRQ, KSAN_NMI, KSAN_LEVELS };

/* The task of a context that is not in use. It is not NULL, which inline code could match. */
#define KSAN_NO_TASK ((struct task_struct *)-1L)

/**
 * struct ksan_context - what ksan keeps for one thread of execution
 * @ring: the instrumented functions that it entered last
 * @task: its task; for an interrupt, the one that it last interrupted
 * @level_bits: the bits of KSAN_LEVEL_MASK that its preempt_count() has
 * @hb: what has happened before it
 * @id: never 0
 * @random: the state of ksan_random()
 * @busy: it is inside ksan, which must not recurse
 * @missed_entries: its task ran instrumented code before it had a context. Those frames
 *	raise the dummy context's floor, so this one's floor and locks are incomplete.
 * @hook_sp: while it is busy, the stack pointer of the function that called the hook
 * @stack_base: the lowest address of its task's stack
 * @regions: the annotated regions that it is in
 * @locks: the locks that it holds
 * @callback: why it is running
 * @stores: its last plain stores
 * @stack_cache: the last stack that it saved
 * @trace: its last basic blocks
 * @scratch: room to unwind a stack in, while it is busy
 * @retired: in the pool's list, once its task is gone
 *
 * Only that thread writes it, except to clear a frame or a lock whose memory has gone.
 * Inline code uses the members up to the floor of @hb, at the offsets in abi/abi.h.
 */
struct ksan_context {
	struct ksan_ring ring;
	struct task_struct *task;
	unsigned long level_bits;
	struct ksan_hb_state hb;

	u32 id;
	u32 random;
	bool busy;
	bool missed_entries;
	const void *hook_sp;
	unsigned long stack_base;

	struct ksan_regions regions;
	struct ksan_held_locks locks;
	struct ksan_running_callback callback;
	struct ksan_recent_stores stores;
	struct ksan_stack_cache stack_cache;
	struct ksan_trace_cursor trace;

	unsigned long scratch[KSAN_MAX_FRAMES];
	struct llist_node retired;
} __aligned(KSAN_RING_ALIGN);

/* The context that last ran instrumented code on this CPU. Inline code tries it first. */
DECLARE_PER_CPU(struct ksan_context *, ksan_cached_context);

/* Takes the frames of tasks that have no context. Nothing reads it. */
extern struct ksan_context *ksan_dummy_context;

/**
 * ksan_context_reset() - make a context new and unused, with an ID of its own
 * @context: the context
 */
void ksan_context_reset(struct ksan_context *context);

static inline enum ksan_level ksan_level_of(unsigned int count)
{
	if (count & NMI_MASK)
		return KSAN_NMI;
	if (count & HARDIRQ_MASK)
		return KSAN_HARDIRQ;
	return count & SOFTIRQ_OFFSET ? KSAN_SOFTIRQ : KSAN_TASK;
}

static inline enum ksan_level ksan_context_level(const struct ksan_context *context)
{
	return ksan_level_of(READ_ONCE(context->level_bits));
}

/**
 * ksan_context_enter() - mark the caller's own context as busy, until ksan_context_leave()
 * @context: the context
 * @sp: identifies the frame of the instrumented function that has called a hook; or NULL
 */
static inline void ksan_context_enter(struct ksan_context *context, const void *sp)
{
	context->busy = true;
	context->hook_sp = sp;
}

/**
 * ksan_context_leave() - undo ksan_context_enter()
 * @context: the same context
 */
static inline void ksan_context_leave(struct ksan_context *context)
{
	context->busy = false;
}

/**
 * ksan_random() - draw a number by xorshift, which is cheap and safe in any context
 * @context: the caller's own
 *
 * Return: a number that is never 0.
 */
static inline u32 ksan_random(struct ksan_context *context)
{
	u32 x = context->random;

	x ^= x << 13;
	x ^= x >> 17;
	x ^= x << 5;
	context->random = x;
	return x;
}

/**
 * struct ksan_thread - who runs in a context, as a report shows it
 * @comm: the task's name, at the task level only
 * @pid: likewise
 * @cpu: where it runs
 * @level: an enum ksan_level; KSAN_LEVELS if nothing is known
 */
struct ksan_thread {
	char comm[TASK_COMM_LEN];
	pid_t pid;
	u16 cpu;
	u8 level;
};

/**
 * ksan_thread_of() - describe the thread that is running
 * @thread: gets the description
 * @context: the caller's own context, or one that it has interrupted
 */
void ksan_thread_of(struct ksan_thread *thread, const struct ksan_context *context);

#endif
