// SPDX-License-Identifier: GPL-2.0
/* Memory that belongs to a thread, while the contexts that run on the thread change. */

#include <linux/completion.h>
#include <linux/interrupt.h>
#include <linux/kthread.h>
#include <linux/sched/mm.h>
#include <linux/timer.h>
#include <linux/workqueue.h>

#include "once.h"

/* Not inlined, so that a local really is in memory. */
static noinline void fill(long *words, unsigned int count)
{
	while (count--)
		words[count] = count;
}

static void use_stack(void)
{
	long words[16];

	fill(words, ARRAY_SIZE(words));
	barrier_data(words);
	step();
}

static void use_stack_in_work(struct work_struct *work)
{
	use_stack();
}
static DECLARE_WORK(first_stack_work, use_stack_in_work);
static DECLARE_WORK(second_stack_work, use_stack_in_work);

static void queue_stack_users(void)
{
	preempt_disable();
	queue_work_on(0, system_wq, &first_stack_work);
	queue_work_on(0, system_wq, &second_stack_work);
	preempt_enable();
	flush_work(&first_stack_work);
	flush_work(&second_stack_work);
}

CORRECT(stack_of_worker, queue_stack_users, nobody);

static void use_current(struct work_struct *work)
{
	unsigned int flags = memalloc_nofs_save();

	current->journal_info = work;
	step();
	current->journal_info = NULL;
	memalloc_nofs_restore(flags);
}
static DECLARE_WORK(first_current_work, use_current);
static DECLARE_WORK(second_current_work, use_current);

static void queue_current_users(void)
{
	preempt_disable();
	queue_work_on(0, system_wq, &first_current_work);
	queue_work_on(0, system_wq, &second_current_work);
	preempt_enable();
	flush_work(&first_current_work);
	flush_work(&second_current_work);
}

CORRECT(fields_of_worker, queue_current_users, nobody);

#define SUCCESSORS 4

static int use_stack_in_thread(void *unused)
{
	current->journal_info = NULL;
	use_stack();
	return 0;
}

/* Long enough apart for a dead thread's stack and task_struct to be reused. */
static void run_successors(void)
{
	unsigned int i;

	for (i = 0; i < SUCCESSORS; i++) {
		expect(!IS_ERR(kthread_run(use_stack_in_thread, NULL, "once/successor")));
		await(i + 1);
		synchronize_rcu_expedited();
		usleep_range(2000, 3000);
	}
}

CORRECT(stack_of_dead_thread, run_successors, nobody, .steps = SUCCESSORS);

static void use_stack_in_tasklet(struct tasklet_struct *tasklet)
{
	use_stack();
}
static DECLARE_TASKLET(stack_tasklet, use_stack_in_tasklet);

static void use_stack_in_timer(struct timer_list *timer)
{
	use_stack();
}
static DEFINE_TIMER(stack_timer, use_stack_in_timer);

static void raise_stack_users(void)
{
	mod_timer(&stack_timer, jiffies);
	local_bh_disable();
	tasklet_schedule(&stack_tasklet);
	local_bh_enable();
	use_stack();
	await(3);
	del_timer_sync(&stack_timer);
	tasklet_kill(&stack_tasklet);
}

CORRECT(stack_of_softirq, raise_stack_users, nobody, .steps = 3);

struct call {
	struct work_struct work;
	struct completion done;
	int argument;
};

static void serve_call(struct work_struct *work)
{
	struct call *call = container_of(work, struct call, work);

	update(call->argument);
	complete(&call->done);
}

static noinline void call_on_stack(void)
{
	struct call call = {};

	INIT_WORK_ONSTACK(&call.work, serve_call);
	init_completion(&call.done);
	update(call.argument);
	queue_work(system_unbound_wq, &call.work);
	wait_for_completion(&call.done);
	update(call.argument);
	destroy_work_on_stack(&call.work);
}

static void call_twice(void)
{
	call_on_stack();
	call_on_stack();
	use_stack();
}

CORRECT(work_on_stack, call_twice, nobody, .steps = 7);

struct waiter {
	struct completion done;
	int answer;
};

static struct waiter *waiting;

static noinline void wait_on_stack(void)
{
	struct waiter waiter = {};

	init_completion(&waiter.done);
	xchg(&waiting, &waiter);
	wait_for_completion(&waiter.done);
	update(waiter.answer);
}

static void wait_then_reuse_stack(void)
{
	wait_on_stack();
	use_stack();
}

static void answer_waiter(void)
{
	struct waiter *waiter;

	sleep_until(waiter = xchg(&waiting, NULL));
	update(waiter->answer);
	complete(&waiter->done);
}

CORRECT(completion_on_stack, wait_then_reuse_stack, answer_waiter, .steps = 3);
