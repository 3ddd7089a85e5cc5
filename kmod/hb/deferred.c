// SPDX-License-Identifier: GPL-2.0
/*
 * An entry that is evicted, or that cannot be updated, may no longer tell of every call
 * that queued its object. That counts as a dropped release, which raises the callback's floor.
 */

#include <linux/hrtimer.h>
#include <linux/interrupt.h>
#include <linux/irq_work.h>
#include <linux/workqueue.h>

#include "base/compat.h"
#include "base/params.h"
#include "hb/deferred.h"
#include "hb/floor.h"
#include "hb/sync.h"
#include "hb/workqueue.h"
#include "lib/lru.h"

static struct ksan_lru objects __read_mostly;

struct queueing {
	unsigned long function;
	bool pinned;		/* by the object itself */
	bool pending;		/* so that this call starts nothing new */
	const struct workqueue_struct *queue;
};

static struct queueing describe(const struct ksan_call *call, enum ksan_origin_kind kind)
{
	const struct work_struct *work = call->object;
	const struct timer_list *timer = call->object;
	const struct hrtimer *hrtimer = call->object;
	const struct tasklet_struct *tasklet = call->object;
	const struct irq_work *irq_work = call->object;

	switch (kind) {
	case KSAN_WORK_QUEUED:
		return (struct queueing) {
			.function = (unsigned long)work->func,
			.pending = work_pending(work),
			.queue = (const void *)call->detail,
		};
	case KSAN_TIMER_ARMED:
		return (struct queueing) { (unsigned long)timer->function, timer->flags & TIMER_PINNED };
	case KSAN_HRTIMER_STARTED:
		return (struct queueing) { (unsigned long)ACCESS_PRIVATE(hrtimer, function) };
	case KSAN_TASKLET_SCHEDULED:
		return (struct queueing) {
			.function = (unsigned long)tasklet->callback,
			.pending = test_bit(TASKLET_STATE_SCHED, &tasklet->state),
		};
	default:
		return (struct queueing) { (unsigned long)irq_work->func };
	}
}

/* A callback may queue its own object through its parameter, which is not known to be private. */
static bool queues_itself(const struct ksan_call *call)
{
	return call->context && call->context->callback.object == call->object;
}

void ksan_deferred_queueing(const struct ksan_call *call, enum ksan_origin_kind kind, bool pinned)
{
	struct queueing queueing = describe(call, kind);
	u32 origin = queueing.pending ? 0 : ksan_origin_of_call(call, kind);
	/* Unseen code may move an item that is not private to a BH queue. */
	const bool waits_for_thread = call->private && ksan_workqueue_has_threads(queueing.queue);
	u16 held_cpu = ksan_held_cpu();
	u64 now = atomic64_read(&ksan_now);
	struct ksan_deferred *deferred;
	bool seen;

	/* Of all that these calls touch inline, a tasklet's state lies furthest into the object. */
	ksan_note_release(call->context, call->object, offsetofend(struct tasklet_struct, state),
			  now);
	ksan_release(call->object, call->context, now, false);

	if (!queueing.pending)
		ksan_workqueue_count_item(queueing.queue);

	deferred = ksan_lru_lock(&objects, call->object, true);
	if (!deferred)
		return ksan_release_dropped(call->object);

	if (deferred->function != queueing.function) {
		deferred->ran_instrumented = false;
		deferred->start.seen = false;
	}
	deferred->function = queueing.function;
	deferred->kind = kind;

	/* An object that is pending already runs as it was first queued. */
	seen = call->private || (deferred->start.seen && queues_itself(call));
	if (queueing.pending) {
		deferred->start.seen &= seen && deferred->queue == queueing.queue;
		deferred->start.pinned |= pinned;
		deferred->waits_for_thread &= waits_for_thread;
	} else {
		deferred->queue = queueing.queue;
		deferred->waits_for_thread = waits_for_thread;
		deferred->start = (struct ksan_callback_start) {
			.origin = origin, .held_cpu = held_cpu, .pinned = pinned || queueing.pinned,
			.seen = seen,
		};
	}
	ksan_lru_unlock(&objects, call->object);
}

void ksan_deferred_initialising(const void *object)
{
	struct ksan_deferred *deferred = ksan_lru_lock(&objects, object, false);

	if (!deferred)
		return;

	deferred->start.seen = false;
	deferred->waits_for_thread = false;
	ksan_lru_unlock(&objects, object);
}

/* A cancel that finds the object idle may follow another that made it so. They share this clock. */
static const void *cancellers_of(const void *object)
{
	return object + 1;
}

void ksan_deferred_cancelling(const struct ksan_call *call)
{
	u64 now = atomic64_read(&ksan_now);

	if (!call->private)
		return;

	ksan_release(cancellers_of(call->object), call->context, now, false);
	/* Flushing a delayed work item queues it at once. */
	if (call->detail)
		ksan_release(call->object, call->context, now, false);
}

/* A callback that was not seen to run may be unseen code, and may have acquired anything. */
void ksan_deferred_joined(const struct ksan_call *call, bool waited)
{
	struct ksan_deferred *deferred = ksan_lru_lock(&objects, call->object, false);

	/* The item may be off its queue now, and unseen code may be the next to queue it. */
	if (deferred)
		deferred->waits_for_thread = false;
	if (call->private && deferred && deferred->ran_instrumented) {
		ksan_acquire(call->object, call->context, !waited);
		ksan_acquire(cancellers_of(call->object), call->context, false);
	} else {
		ksan_floor_raise(call->context, call->name);
	}
	if (deferred)
		ksan_lru_unlock(&objects, call->object);
}

void ksan_deferred_begin(struct ksan_context *context, const void *object, u64 floor,
			 unsigned long function, bool escapes)
{
	struct ksan_deferred *deferred;

	WRITE_ONCE(context->callback.function, function);
	context->callback.object = object;

	deferred = ksan_lru_lock(&objects, object, false);
	if (!deferred)
		return;

	if (deferred->function == function) {
		struct ksan_callback_start start = deferred->start;

		context->callback.may_move = !start.pinned;
		start.seen &= !escapes && ksan_workqueue_is_concurrent(deferred->queue);
		ksan_callback_begin(context, object, &start, floor);
		deferred->ran_instrumented = !escapes;
		deferred->waits_for_thread = false;
		/* An hrtimer keeps its origin, since it can restart itself with no call. */
		if (!in_hardirq())
			deferred->start.origin = 0;
	}
	ksan_lru_unlock(&objects, object);
}

/* The release is a shared one, so that only those who wait for the callback acquire it. */
void ksan_deferred_end(struct ksan_context *context, const void *object, bool began)
{
	ksan_release(object, context, atomic64_read(&ksan_now), true);
	if (began && context && context->callback.object == object) {
		WRITE_ONCE(context->callback.function, 0);
		context->callback.object = NULL;
		context->callback.origin = 0;
		context->callback.may_move = false;
	}
}

/* While an item is on a queue, its own flags give way to a pointer into the queue. */
bool ksan_work_may_be_bh(const struct work_struct *work)
{
	const unsigned long data = atomic_long_read(&work->data);
	const struct ksan_deferred *deferred;
	bool has_threads;

	if (!WQ_BH || !(data & WORK_STRUCT_PWQ))
		return data & WORK_OFFQ_BH;

	deferred = ksan_lru_lock(&objects, work, false);
	if (!deferred)
		return true;

	has_threads = deferred->waits_for_thread;
	ksan_lru_unlock(&objects, work);
	return !has_threads;
}

void ksan_deferred_visit(struct ksan_deferred *copy, void (*visit)(const void *object, void *data),
			 void *data)
{
	ksan_lru_visit(&objects, copy, visit, data);
}

static void evicted(const void *object, const void *deferred)
{
	ksan_release_dropped(object);
}

int ksan_deferred_init(void)
{
	return ksan_lru_init(&objects, 64, ksan_params.sync_objects, sizeof(struct ksan_deferred),
			     evicted);
}
