// SPDX-License-Identifier: GPL-2.0
/*
 * Entry from the core kernel raises the floor, which would hide every race with
 * what came before. Where all that can start a callback was seen, the floor is
 * put back, and the callback learns only what those who started it knew.
 */

#include <linux/hrtimer.h>
#include <linux/interrupt.h>
#include <linux/irq_work.h>
#include <linux/sched/task_stack.h>
#include <linux/workqueue.h>

#include "arch/arch.h"
#include "hb/callback.h"
#include "hb/floor.h"
#include "hb/primitives.h"
#include "hb/sync.h"
#include "hb/past_access.h"

/* An ordered queue runs an item after others, which may be unseen. */
static bool has_no_order(const struct workqueue_struct *queue)
{
	return !queue || queue == system_wq || queue == system_unbound_wq ||
	       queue == system_highpri_wq || queue == system_long_wq ||
	       queue == system_power_efficient_wq || ksan_sync_is_vouched(queue);
}

struct queueing {
	unsigned long callback;
	bool pinned;
	bool pending;		/* so that this call starts nothing new */
	bool ordered;
};

static struct queueing describe(const struct ksan_call *call, enum ksan_cause cause)
{
	const struct work_struct *work = call->object;
	const struct timer_list *timer = call->object;
	const struct hrtimer *hrtimer = call->object;
	const struct tasklet_struct *tasklet = call->object;
	const struct irq_work *irq_work = call->object;

	switch (cause) {
	case KSAN_WORK_QUEUED:
		return (struct queueing) {
			.callback = (unsigned long)work->func,
			.pending = work_pending(work),
			.ordered = !has_no_order((const void *)call->detail),
		};
	case KSAN_TIMER_ARMED:
		return (struct queueing) { (unsigned long)timer->function,
					   call->detail || (timer->flags & TIMER_PINNED) };
	case KSAN_HRTIMER_STARTED:
		return (struct queueing) { (unsigned long)hrtimer->function,
					   call->detail & HRTIMER_MODE_PINNED };
	case KSAN_TASKLET_SCHEDULED:
		return (struct queueing) { (unsigned long)tasklet->callback, true,
					   test_bit(TASKLET_STATE_SCHED, &tasklet->state) };
	default:
		return (struct queueing) { (unsigned long)irq_work->func, true };
	}
}

static u32 origin_of(const struct ksan_call *call, enum ksan_cause cause)
{
	struct ksan_stack stack;
	struct ksan_site *site;

	if (!call->context)
		return 0;

	stack = ksan_call_stack(call, &site);
	return stack.callers ? ksan_origin_add(cause, &stack, call->context->origin) : 0;
}

/* For struct ksan_sync. To be asked before that is locked, which turns preemption off. */
static u16 held_cpu(void)
{
	return preemptible() && !softirq_count() ? 0 : 1 + smp_processor_id();
}

static void arm(struct ksan_sync *sync, bool pinned, u16 cpu)
{
	sync->armed = true;
	sync->pinned = pinned;
	sync->held_cpu = cpu;
}

/* A callback may queue its own object through its parameter, which is not known to be private. */
static bool is_own(const struct ksan_call *call)
{
	return call->context && call->context->deferred == call->object;
}

void ksan_queueing(const struct ksan_call *call, enum ksan_cause cause)
{
	struct queueing queueing = describe(call, cause);
	u32 origin = queueing.pending ? 0 : origin_of(call, cause);
	u16 cpu = held_cpu();
	struct ksan_sync *sync = ksan_sync_lock(call->object, true);
	u64 now = atomic64_read(&ksan_now);

	/* A tasklet's state is the furthest in that one of these calls touches inline. */
	ksan_note_release(call->context, call->object, offsetofend(struct tasklet_struct, state),
			  now);
	ksan_sync_release(sync, call->object, call->context, now, false);
	if (!sync)
		return;

	if (sync->callback != queueing.callback) {
		sync->watched = false;
		sync->armed = false;
	}
	sync->callback = queueing.callback;
	sync->cause = cause;
	if (!queueing.pending)
		sync->origin = origin;

	/* One that is pending runs as it was first queued. */
	if (queueing.ordered || !(call->trusted || (sync->armed && is_own(call))))
		sync->armed = false;
	else if (!queueing.pending)
		arm(sync, queueing.pinned, cpu);
	ksan_sync_unlock(sync);
}

/* A callback that was not seen to run may be unseen code, and may have learned anything. */
void ksan_joined(const struct ksan_call *call, bool waited)
{
	struct ksan_sync *sync = ksan_sync_lock(call->object, false);

	if (call->trusted && sync && sync->watched)
		ksan_sync_acquire(sync, call->context, !waited);
	else
		ksan_order_unseen(call->context, call->name);
	ksan_sync_unlock(sync);
}

/* Its task_struct and stack may have been a dead thread's, and no floor was raised for them. */
void ksan_thread_created(const struct ksan_call *call)
{
	const struct task_struct *task = call->object;
	struct ksan_sync *sync;
	u32 origin;

	if (IS_ERR_OR_NULL(task))
		return;

	ksan_witnesses_void((unsigned long)task, sizeof(*task));
	origin = origin_of(call, KSAN_THREAD_CREATED);
	sync = ksan_sync_lock(task, true);
	if (sync) {
		sync->origin = origin;
		sync->callback = task->pid;
		sync->watched = false;
		sync->vouched = true;
		sync->armed = false;
	}
	ksan_sync_unlock(sync);
}

/* A thread that this call starts can count on no more than its waker knows. */
void ksan_thread_waking(const struct ksan_call *call)
{
	const struct task_struct *task = call->object;
	u16 cpu = held_cpu();
	struct ksan_sync *sync = ksan_sync_lock(task, false);

	if (sync && sync->vouched && sync->callback == task->pid) {
		sync->vouched = false;
		ksan_sync_release(sync, task, call->context, atomic64_read(&ksan_now), false);
		if (READ_ONCE(task->__state) == TASK_UNINTERRUPTIBLE)
			arm(sync, false, cpu);
	}
	ksan_sync_unlock(sync);
}

/* Unseen code used this stack before, and may have lent it to watched code. */
static void restore_floor(struct ksan_context *context, u64 floor)
{
	struct ksan_range stack = ksan_arch_current_stack();

	ksan_witnesses_void(stack.base, stack.size);
	context->clock.floor = floor;
}

static void begin_seen(struct ksan_context *context, const struct ksan_sync *sync, u64 floor)
{
	restore_floor(context, floor);
	ksan_sync_acquire(sync, context, false);
	if (sync->pinned || sync->held_cpu == 1 + smp_processor_id())
		ksan_order_own_cpu(context);
}

static void begin_thread(struct ksan_context *context, u64 floor, unsigned long function)
{
	struct ksan_sync *sync;

	sync = ksan_sync_lock(current, false);
	if (sync && sync->callback == current->pid) {
		context->origin = sync->origin;
		if (sync->armed)
			begin_seen(context, sync, floor);
		sync->armed = false;
		sync->vouched = false;
		sync->watched = true;
	}
	ksan_sync_unlock(sync);
}

static void begin_deferred(struct ksan_context *context, const void *object, u64 floor,
			   unsigned long function, bool leaky)
{
	struct ksan_sync *sync = ksan_sync_lock(object, false);

	context->deferred = object;
	if (sync && sync->callback == function) {
		context->origin = sync->origin;
		if (sync->armed && !leaky)
			begin_seen(context, sync, floor);
		sync->watched = !leaky;
		/* An hrtimer that restarts itself is still there for the same reason. */
		if (!in_hardirq())
			sync->origin = 0;
	}
	ksan_sync_unlock(sync);
}

void ksan_callback_begin(struct ksan_context *context, unsigned int kind, const void *object,
			 u64 floor, unsigned long function)
{
	if (kind == KSAN_CALLBACK_HANDLER)
		return;

	if (kind != KSAN_CALLBACK_IRQ)
		WRITE_ONCE(context->running, function);
	if (kind == KSAN_CALLBACK_THREAD) {
		begin_thread(context, floor, function);
	} else if (kind != KSAN_CALLBACK_IRQ) {
		begin_deferred(context, object, floor, function, kind == KSAN_CALLBACK_ESCAPING);
	} else if (in_hardirq()) {
		/* Whatever set the device off came after one of these releases. */
		restore_floor(context, floor);
		ksan_order_all_cpus(context);
	}
}

/* As a reader would, so that only those who wait for the callback learn of its end. */
void ksan_callback_end(struct ksan_context *context, const void *object)
{
	ksan_release(object, context, atomic64_read(&ksan_now), true);
	if (context && context->deferred == object) {
		WRITE_ONCE(context->running, 0);
		context->deferred = NULL;
		context->origin = 0;
	}
}
