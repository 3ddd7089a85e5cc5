// SPDX-License-Identifier: GPL-2.0
/*
 * ksan knows what instrumented code has queued, but not what became of it, or of its
 * memory. So a callback is pending only if its own links still say so.
 */

#include <linux/hrtimer.h>
#include <linux/interrupt.h>
#include <linux/kthread.h>
#include <linux/sched/signal.h>
#include <linux/uaccess.h>
#include <linux/workqueue.h>

#include "base/compat.h"
#include "context/current.h"
#include "context/origin.h"
#include "hb/deferred.h"
#include "hb/kthread.h"
#include "locking/leaks.h"
#include "locking/observe.h"

struct leak {
	const char *detail;
	unsigned long function;
	u32 origin;
	struct ksan_thread thread;
};

/* The report's second side is where the callback was started, if that stack was kept. */
static void report(const struct module *mod, const struct leak *leak)
{
	const struct ksan_origin *origin = ksan_origin(leak->origin);
	/* The function's address gets 1 added, since a frame is looked up one byte earlier. */
	struct ksan_side sides[2] = {
		{ .access.action = KSAN_WILL_RUN, .stack = ksan_stack_of_pc(leak->function + 1),
		  .thread = leak->thread, .origin = leak->origin },
	};

	if (origin)
		sides[1] = (struct ksan_side) { .access.action = KSAN_STARTS, .stack = origin->stack,
						.thread.level = KSAN_LEVELS };
	ksan_observe_unloading(mod, KSAN_THREAD_LEAK, leak->detail, sides, origin ? 2 : 1);
}

static bool points_to(const void *link, const void *target)
{
	const void *found;

	return !copy_from_kernel_nofault(&found, link, sizeof(found)) && found == target;
}

static bool timer_is_pending(const struct timer_list *timer)
{
	struct hlist_node entry;

	return !copy_from_kernel_nofault(&entry, &timer->entry, sizeof(entry)) &&
	       points_to(entry.pprev, &timer->entry);
}

static bool work_is_pending(const struct work_struct *address, unsigned long function)
{
	const struct timer_list *timer = &container_of(address, struct delayed_work, work)->timer;
	struct work_struct work;

	if (copy_from_kernel_nofault(&work, address, sizeof(work)) ||
	    (unsigned long)work.func != function || !work_pending(&work))
		return false;

	if (work.entry.next != &address->entry)
		return points_to(&work.entry.next->prev, &address->entry);
	return points_to(&timer->function, delayed_work_timer_fn) && timer_is_pending(timer);
}

static bool hrtimer_is_pending(const struct hrtimer *address, unsigned long function)
{
	struct hrtimer timer;

	return !copy_from_kernel_nofault(&timer, address, sizeof(timer)) &&
	       (unsigned long)ACCESS_PRIVATE(&timer, function) == function &&
	       ksan_hrtimer_is_queued(&timer, address);
}

static bool tasklet_is_pending(const struct tasklet_struct *address, unsigned long function)
{
	struct tasklet_struct tasklet;

	return !copy_from_kernel_nofault(&tasklet, address, sizeof(tasklet)) &&
	       (unsigned long)tasklet.callback == function &&
	       tasklet.state == BIT(TASKLET_STATE_SCHED);
}

static const char *pending_detail(const void *address, enum ksan_origin_kind kind,
				  unsigned long function)
{
	const struct timer_list *timer = address;

	switch (kind) {
	case KSAN_WORK_QUEUED:
		return work_is_pending(address, function) ?
		       "the module is unloaded with its work pending" : NULL;
	case KSAN_TIMER_ARMED:
		return points_to(&timer->function, (const void *)function) &&
		       timer_is_pending(timer) ? "the module is unloaded with its timer pending" : NULL;
	case KSAN_HRTIMER_STARTED:
		return hrtimer_is_pending(address, function) ?
		       "the module is unloaded with its hrtimer pending" : NULL;
	case KSAN_TASKLET_SCHEDULED:
		return tasklet_is_pending(address, function) ?
		       "the module is unloaded with its tasklet pending" : NULL;
	default:
		return NULL;
	}
}

struct pending_search {
	const struct module *mod;
	struct ksan_deferred deferred;
};

static void check_pending(const void *object, void *data)
{
	const struct pending_search *search = data;
	const struct ksan_deferred *deferred = &search->deferred;
	struct leak leak = {
		.function = deferred->function,
		.origin = deferred->start.origin,
		.thread.level = KSAN_LEVELS,
	};

	if (within_module(leak.function, search->mod))
		leak.detail = pending_detail(object, deferred->kind, leak.function);
	if (leak.detail)
		report(search->mod, &leak);
}

static bool check_running(const struct ksan_context *context, void *mod)
{
	struct leak leak = {
		.detail = READ_ONCE(context->callback.object) ?
			  "the module is unloaded while its callback runs" :
			  "the module is unloaded while its thread runs",
		.function = READ_ONCE(context->callback.function),
		.origin = READ_ONCE(context->callback.origin),
	};

	if (within_module(leak.function, mod) && ksan_context_describe(context, &leak.thread))
		report(mod, &leak);
	return false;
}

/* A thread that has yet to enter its function has no context. */
static void check_unstarted(struct task_struct *task, const struct module *mod)
{
	struct leak leak = {
		.detail = "the module is unloaded before its thread has run",
		.function = (unsigned long)kthread_func(task),
	};

	if (!within_module(leak.function, mod) || !ksan_kthread_is_unstarted(task, &leak.origin))
		return;

	/* A thread that is stopped before it is woken exits without running its function. */
	if (READ_ONCE(task->nvcsw) > 1 || (READ_ONCE(task->flags) & PF_EXITING))
		return;

	leak.thread = (struct ksan_thread) { .pid = task->pid, .cpu = task_cpu(task) };
	memcpy(leak.thread.comm, task->comm, sizeof(leak.thread.comm));
	report(mod, &leak);
}

void ksan_check_leaks(const struct module *mod)
{
	struct pending_search search = { mod };
	struct task_struct *task;

	ksan_deferred_visit(&search.deferred, check_pending, &search);

	rcu_read_lock();
	for_each_process(task)
		if (task->flags & PF_KTHREAD)
			check_unstarted(task, mod);
	ksan_contexts_find(check_running, (void *)mod);
	rcu_read_unlock();
}
