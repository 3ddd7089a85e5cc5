/* SPDX-License-Identifier: GPL-2.0 */
/* Finding the caller's own context, and going through the others. */
#ifndef _KSAN_CONTEXT_CURRENT_H
#define _KSAN_CONTEXT_CURRENT_H

#include "context/context.h"

/**
 * ksan_context_of() - look a context of this CPU up, making one for a task that has none
 * @count: that context's preempt_count()
 *
 * Context: Any.
 * Return: the context, which is now this CPU's cached one; or NULL if none can be had.
 */
struct ksan_context *ksan_context_of(unsigned int count);

/**
 * ksan_cached_context_or_null() - get the caller's context only if that takes no call
 *
 * Return: the context, or NULL.
 */
static __always_inline struct ksan_context *ksan_cached_context_or_null(void)
{
	struct ksan_context *context = this_cpu_read(ksan_cached_context);

	if (likely(READ_ONCE(context->task) == current &&
		   context->level_bits == (preempt_count() & KSAN_LEVEL_MASK)))
		return context;
	return NULL;
}

/**
 * ksan_context() - get the caller's context
 *
 * Context: Any.
 * Return: the context, or NULL if none can be had.
 */
static inline struct ksan_context *ksan_context(void)
{
	return ksan_cached_context_or_null() ?: ksan_context_of(preempt_count());
}

/**
 * ksan_task_context_if_any() - get the current task's context, without making one
 *
 * Return: the context, or NULL.
 */
struct ksan_context *ksan_task_context_if_any(void);

/**
 * ksan_context_note_region() - follow the annotated regions of a task that has no context
 * @change: 1 where a region opens, and -1 where one closes
 *
 * The task gets no context inside such a region, since that would not know of the region.
 */
void ksan_context_note_region(int change);

/**
 * ksan_context_describe() - describe the thread of any context
 * @context: the context
 * @thread: gets the description
 *
 * Return: false if its task is gone.
 */
bool ksan_context_describe(const struct ksan_context *context, struct ksan_thread *thread);

typedef bool ksan_context_test(const struct ksan_context *context, void *data);

/**
 * ksan_contexts_find() - search all contexts
 * @test: called for each until it returns true
 * @data: passed to @test
 *
 * Context: An RCU read section.
 * Return: whether @test returned true.
 */
bool ksan_contexts_find(ksan_context_test *test, void *data);

/**
 * ksan_contexts_find_interrupted() - search a context and those that it may have interrupted
 * @context: the caller's own
 * @test: called for each until it returns true
 * @data: passed to @test
 *
 * Return: whether @test returned true.
 */
bool ksan_contexts_find_interrupted(const struct ksan_context *context, ksan_context_test *test,
				    void *data);

/**
 * ksan_contexts_lock() - keep all contexts allocated, until ksan_contexts_unlock()
 *
 * Context: May sleep.
 */
void ksan_contexts_lock(void);

/**
 * ksan_contexts_unlock() - undo ksan_contexts_lock()
 */
void ksan_contexts_unlock(void);

/**
 * ksan_context_next() - step through the contexts, which are numbered sparsely
 * @number: the lowest number that is wanted; gets that of the result
 * @thread: gets the description of the result
 *
 * Context: Under ksan_contexts_lock().
 * Return: a context, or NULL after the last.
 */
const struct ksan_context *ksan_context_next(loff_t *number, struct ksan_thread *thread);

int ksan_context_init(void);
void ksan_context_exit(void);

#endif
