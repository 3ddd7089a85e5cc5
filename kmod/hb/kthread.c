// SPDX-License-Identifier: GPL-2.0
/* A thread with no entry starts with its floor raised, so an eviction can only hide a race. */

#include "base/params.h"
#include "base/stats.h"
#include "hb/floor.h"
#include "hb/kthread.h"
#include "hb/past_access.h"
#include "hb/sync.h"
#include "lib/lru.h"

struct kthread_entry {
	struct ksan_callback_start start;
	pid_t pid;	/* tells it from a later task at the same address */
	enum { CREATED, WOKEN, STARTED } state;
};

static struct ksan_lru threads __read_mostly;

/* Returns the locked entry of @task, or NULL. */
static struct kthread_entry *lock_entry(const struct task_struct *task)
{
	struct kthread_entry *thread = ksan_lru_lock(&threads, task, false);

	if (!thread || thread->pid == task->pid)
		return thread;

	ksan_lru_unlock(&threads, task);
	return NULL;
}

void ksan_kthread_created(const struct ksan_call *call)
{
	const struct task_struct *task = call->object;
	struct kthread_entry *thread;
	u32 origin;

	if (IS_ERR_OR_NULL(task))
		return;

	/* Creating a thread raises no floor, though its memory may just have had another user. */
	ksan_past_accesses_void((unsigned long)task, sizeof(*task));
	origin = ksan_origin_of_call(call, KSAN_THREAD_CREATED);
	thread = ksan_lru_lock(&threads, task, true);
	if (!thread)
		return;

	*thread = (struct kthread_entry) { .start.origin = origin, .pid = task->pid, .state = CREATED };
	ksan_lru_unlock(&threads, task);
}

void ksan_kthread_waking(const struct ksan_call *call)
{
	const struct task_struct *task = call->object;
	u16 held_cpu = ksan_held_cpu();
	struct kthread_entry *thread = lock_entry(task);

	if (!thread)
		return;

	if (thread->state == CREATED) {
		thread->state = WOKEN;
		ksan_release(task, call->context, atomic64_read(&ksan_now), false);
		/* If it is not asleep, uninstrumented code has woken it first. */
		thread->start.seen = READ_ONCE(task->__state) == TASK_UNINTERRUPTIBLE;
		thread->start.held_cpu = held_cpu;
	}
	ksan_lru_unlock(&threads, task);
}

void ksan_kthread_begin(struct ksan_context *context, u64 floor, unsigned long function)
{
	struct kthread_entry *thread;

	WRITE_ONCE(context->callback.function, function);
	thread = lock_entry(current);
	if (!thread)
		return;

	/* One that has slept again since it was created has been parked, or has waited for a lock. */
	thread->start.seen &= current->nvcsw <= 1;
	thread->start.pinned = current->nr_cpus_allowed == 1;
	ksan_callback_begin(context, current, &thread->start, floor);
	thread->start.seen = false;
	thread->state = STARTED;
	ksan_lru_unlock(&threads, current);
}

bool ksan_kthread_is_unstarted(const struct task_struct *task, u32 *origin)
{
	const struct kthread_entry *thread = lock_entry(task);
	bool unstarted;

	if (!thread)
		return false;

	unstarted = thread->state != STARTED;
	*origin = thread->start.origin;
	ksan_lru_unlock(&threads, task);
	return unstarted;
}

static void count_eviction(const void *task, const void *entry)
{
	ksan_count(dropped_sync_objects);
}

int ksan_kthread_init(void)
{
	return ksan_lru_init(&threads, 256, ksan_params.sync_objects, sizeof(struct kthread_entry),
			     count_eviction);
}
