/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Deferred work: work items, timers, hrtimers, tasklets and irq_work. Queueing one is a
 * release, and its callback acquires. All but visit and init are safe in any context.
 */
#ifndef _KSAN_HB_DEFERRED_H
#define _KSAN_HB_DEFERRED_H

#include <linux/workqueue.h>

#include "hb/callback.h"

/**
 * struct ksan_deferred - a work item, a timer or the like that instrumented code has queued
 * @function: the callback that it was last queued to run
 * @queue: the workqueue that it was put on, if it is a work item
 * @start: how that was done
 * @kind: an enum ksan_origin_kind, which tells its type
 * @waits_for_thread: @queue is no BH queue, and the item has not started or been cancelled since
 * @ran_instrumented: its callback is known to be instrumented, and so releases when it ends
 */
struct ksan_deferred {
	unsigned long function;
	const struct workqueue_struct *queue;
	struct ksan_callback_start start;
	u8 kind;
	bool waits_for_thread;
	bool ran_instrumented;
};

/**
 * ksan_deferred_queueing() - release to an object that is about to be queued
 * @call: the call, which may have no context
 * @kind: what it does, and so what type its object has
 * @pinned: the call says on which CPU the callback is to run
 */
void ksan_deferred_queueing(const struct ksan_call *call, enum ksan_origin_kind kind, bool pinned);

/**
 * ksan_deferred_initialising() - stop trusting what is known of an address's last object
 * @object: a new one, which unseen code may be the first to queue
 */
void ksan_deferred_initialising(const void *object);

/**
 * ksan_deferred_cancelling() - release to those who flush or cancel the same object later
 * @call: a flush or a cancel that is about to be made, and may have no context
 */
void ksan_deferred_cancelling(const struct ksan_call *call);

/**
 * ksan_deferred_joined() - acquire from an object that has been flushed or cancelled
 * @call: the call, which has a context
 * @waited: it waits for a running callback, and so acquires from that too
 */
void ksan_deferred_joined(const struct ksan_call *call, bool waited);

/**
 * ksan_deferred_begin() - begin a callback that the core kernel has called
 * @context: the caller's own
 * @object: the callback's argument
 * @floor: the context's floor before the callback's entry code raised it
 * @function: the callback
 * @escapes: it passes @object to unseen code, which may queue it
 */
void ksan_deferred_begin(struct ksan_context *context, const void *object, u64 floor,
			 unsigned long function, bool escapes);

/**
 * ksan_deferred_end() - release to an object whose callback is about to return
 * @context: the caller's own, or NULL
 * @object: the callback's argument
 * @began: ksan_deferred_begin() was called for this call of the function
 */
void ksan_deferred_end(struct ksan_context *context, const void *object, bool began);

/**
 * ksan_work_may_be_bh() - test whether cancelling a work item may spin in place of sleeping
 * @work: the item
 *
 * Return: true unless the kernel would surely take it for one of a queue with threads.
 */
bool ksan_work_may_be_bh(const struct work_struct *work);

/**
 * ksan_deferred_visit() - go through all that has been queued, pending or not
 * @copy: gets each in turn
 * @visit: called after that, with the object's address
 * @data: passed to @visit
 *
 * Context: May sleep.
 */
void ksan_deferred_visit(struct ksan_deferred *copy, void (*visit)(const void *object, void *data),
			 void *data);

int ksan_deferred_init(void);

#endif
