/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _KSAN_CONTEXT_H
#define _KSAN_CONTEXT_H

#include <linux/llist.h>
#include <linux/percpu.h>
#include <linux/preempt.h>
#include <linux/sched.h>

#include "lib/clock.h"
#include "context/held_locks.h"
#include "lib/ring.h"
#include "context/stack.h"

/* As interrupt_context_level() counts. */
enum ksan_level { KSAN_TASK, KSAN_SOFTIRQ, KSAN_HARDIRQ, KSAN_NMI, KSAN_LEVELS };

/* Where a context is among the kernel's annotations. */
struct ksan_regions {
	unsigned int ignored;		/* depth of data_race() */
	unsigned int marked;		/* depth of seqlock write sections and the like */
	unsigned int seq_reads;		/* depth of seqlock read sections */
	int seq_credit;			/* until those count as abandoned */
	unsigned long seq_frame;	/* where on the stack the outermost began */
	unsigned int marked_next;	/* accesses to come that count as marked */
	bool flat;			/* a marked region that does not nest */
	unsigned long mask;		/* the bits of an ASSERT_EXCLUSIVE_BITS() */
};

/* A context's last plain stores, for the sites that stand behind a later marked one. */
struct ksan_stores {
	u64 interruptions;		/* ksan_arch_interruptions() at the last, marked or not */
	unsigned long addresses[KSAN_MAX_REORDERED];
	u32 sites[KSAN_MAX_REORDERED];
	unsigned int last;
};

/*
 * One thread of execution: a task, or one level of interrupt on one CPU. Only
 * that thread writes it. Inline code uses the members up to the clock's floor,
 * at the offsets of abi/abi.h.
 */
struct ksan_context {
	struct ksan_ring ring;
	struct task_struct *task;	/* in an interrupt, the last one interrupted */
	unsigned long level_bits;
	unsigned long callee;
	const char *cause;		/* of the floor; may point into a module that is gone */
	struct ksan_clock clock;

	u32 id;				/* never zero */
	u32 random;
	bool busy;			/* inside ksan, which must not recurse */
	bool blind;			/* some of its frames raise another context's floor */
	u32 origin;
	const void *deferred;		/* the work item or timer that it is running for */
	unsigned long running;		/* the function of that, or of its thread, or 0 */
	unsigned long stack;		/* its task's */
	u16 lines_disabled;		/* by disable_irq() and the like */
	u16 traced;			/* how many of its last blocks ran on @trace_cpu */
	u32 trace_cpu;
	struct ksan_regions regions;
	struct ksan_locks locks;

	const void *releasing;		/* the object of its last release */
	unsigned int releasing_size;
	u64 released_at;
	u64 unfenced_since;		/* time of the first store that a flag won't publish, or 0 */
	struct ksan_stores stores;
	u64 slept_until;
	struct ksan_stack sleep;

	const void *hook_sp;		/* the watched function's, while busy */
	const void *trail_sp;		/* and when trail_callers were its callers */
	u32 trail_callers;
	unsigned long scratch[KSAN_MAX_FRAMES];
	struct llist_node retired;
} __aligned(KSAN_RING_ALIGN);

DECLARE_PER_CPU(struct ksan_context *, ksan_cached_context);

/* Takes the frames of tasks that have no context. */
extern struct ksan_context *ksan_no_context;

/* The context on this CPU whose preempt_count() is @count, found the slow way. */
struct ksan_context *ksan_context_of(unsigned int count);

static __always_inline struct ksan_context *ksan_cached_context_or_null(void)
{
	struct ksan_context *context = this_cpu_read(ksan_cached_context);

	if (likely(READ_ONCE(context->task) == current &&
		   context->level_bits == (preempt_count() & KSAN_LEVEL_MASK)))
		return context;
	return NULL;
}

/* The caller's context, or NULL if none can be had. Safe in any context. */
static inline struct ksan_context *ksan_context(void)
{
	return ksan_cached_context_or_null() ?: ksan_context_of(preempt_count());
}

/* The current task's, without making one. */
struct ksan_context *ksan_task_context_if_any(void);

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

static inline void ksan_context_enter(struct ksan_context *context, const void *sp)
{
	context->busy = true;
	context->hook_sp = sp;
}

static inline void ksan_context_leave(struct ksan_context *context)
{
	context->busy = false;
}

/*
 * A task that opens an annotated region with no context must not get one inside
 * it. @change is 1 where it opens, and -1 where it closes.
 */
void ksan_context_defer(int change);

static inline u32 ksan_random(struct ksan_context *context)
{
	u32 x = context->random;

	x ^= x << 13;
	x ^= x >> 17;
	x ^= x << 5;
	context->random = x;
	return x;
}

/* Who runs in a context. */
struct ksan_thread {
	char comm[TASK_COMM_LEN];	/* with pid, for tasks only */
	pid_t pid;
	u16 cpu;
	u8 level;			/* KSAN_LEVELS if nothing is known */
};

/* @context is the current one, or one that it has interrupted. */
void ksan_thread_of(struct ksan_thread *thread, const struct ksan_context *context);

/* The same for any context. False if its task is gone. */
bool ksan_context_describe(const struct ksan_context *context, struct ksan_thread *thread);

/*
 * These call @test for contexts until it returns true, and say whether it did. The
 * first tries all, inside an RCU read section, and is slow. The second tries the
 * caller's own @context and those that it may have interrupted.
 */
typedef bool ksan_context_test(const struct ksan_context *context, void *data);
bool ksan_contexts_find(ksan_context_test *test, void *data);
bool ksan_contexts_beneath(const struct ksan_context *context, ksan_context_test *test, void *data);

/* Contexts are numbered sparsely, and stay allocated between these two calls. */
void ksan_contexts_lock(void);
void ksan_contexts_unlock(void);
const struct ksan_context *ksan_context_from(loff_t *number, struct ksan_thread *thread);

int ksan_context_init(void);
void ksan_context_exit(void);

#endif
