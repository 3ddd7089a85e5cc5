// SPDX-License-Identifier: GPL-2.0
/* What workqueues and kernel threads promise. */

#include <linux/kthread.h>
#include <linux/sched/task.h>
#include <linux/workqueue.h>

#include "once.h"
#include "unwatched.h"

/* A work item, and the variable that it updates. */
#define UPDATER(declare, id)				\
	static int id##_data __used;			\
	static void id##_run(struct work_struct *work)	\
	{						\
		update(id##_data);			\
	}						\
	static declare(id, id##_run)

UPDATER(DECLARE_WORK, flushed);

static void queue_and_flush(void)
{
	update(flushed_data);
	schedule_work(&flushed);
	flush_work(&flushed);
	update(flushed_data);
}

CORRECT(flush_work, queue_and_flush, nobody, .steps = 3);

UPDATER(DECLARE_WORK, idle);

static void queue_idle(void)
{
	schedule_work(&idle);
}

/* The work has ended, so the flush returns false. */
static void flush_when_idle(void)
{
	usleep_range(2000, 3000);
	flush_work(&idle);
	update(idle_data);
}

CORRECT(flush_finished_work, queue_idle, flush_when_idle, .order = IN_TURN);

UPDATER(DECLARE_WORK, cancelled);

static void queue_and_cancel(void)
{
	queue_work_on(1, system_wq, &cancelled);
	await(1);
	cancel_work_sync(&cancelled);
	update(cancelled_data);
}

CORRECT(cancel_work_sync, queue_and_cancel, nobody);

UPDATER(DECLARE_DELAYED_WORK, delayed);

static void delay_and_cancel(void)
{
	update(delayed_data);
	schedule_delayed_work(&delayed, 1);
	await(2);
	cancel_delayed_work_sync(&delayed);
	update(delayed_data);
}

CORRECT(cancel_delayed_work_sync, delay_and_cancel, nobody, .steps = 3);

UPDATER(DECLARE_DELAYED_WORK, hurried);

static void delay_hurried(void)
{
	update(hurried_data);
	schedule_delayed_work(&hurried, 100 * HZ);
	step();
}

static void flush_hurried(void)
{
	await(2);
	flush_delayed_work(&hurried);
	update(hurried_data);
}

CORRECT(flush_delayed_work, delay_hurried, flush_hurried, .steps = 4);

UPDATER(DECLARE_DELAYED_WORK, moved);

static void delay_moved(void)
{
	schedule_delayed_work(&moved, 100 * HZ);
	step();
}

static void move_forward(void)
{
	update(moved_data);
	expect(mod_delayed_work(system_wq, &moved, 0));
	await(3);
	cancel_delayed_work_sync(&moved);
}

CORRECT(mod_pending_delayed_work, delay_moved, move_forward, .order = IN_TURN, .steps = 3);

UPDATER(DECLARE_WORK, pending);

/* The worker cannot run until the other side has queued the work again. */
static void hold_work_pending(void)
{
	preempt_disable();
	queue_work_on(0, system_wq, &pending);
	step();
	spin_await(3);
	preempt_enable();
	flush_work(&pending);
}

static void queue_while_pending(void)
{
	update(pending_data);
	expect(!schedule_work(&pending));
	step();
}

CORRECT(work_queued_while_pending, hold_work_pending, queue_while_pending, .order = IN_TURN,
	.steps = 4);

UPDATER(DECLARE_WORK, shared);

static void queue_shared_first(void)
{
	queue_work_on(0, system_wq, &shared);
}

static void queue_shared_again(void)
{
	queue_work_on(1, system_wq, &shared);
	flush_work(&shared);
}

CORRECT(work_is_not_reentrant, queue_shared_first, queue_shared_again, .order = IN_TURN);

static int laps __used;

static void lap(struct work_struct *work)
{
	update(laps);
	if (!at_step(4))
		queue_work(system_unbound_wq, work);
}
static DECLARE_WORK(lap_work, lap);

static void start_laps(void)
{
	schedule_work(&lap_work);
	await(4);
	cancel_work_sync(&lap_work);
	update(laps);
}

CORRECT(work_requeues_itself, start_laps, nobody, .steps = 5);

UPDATER(DECLARE_WORK, lent);

static void queue_lent_first(void)
{
	schedule_work(&lent);
	flush_work(&lent);
}

static void have_lent_queued(void)
{
	flush_work(&lent);
	update(lent_data);
	core_queue_work(&lent);
	flush_work(&lent);
}

CORRECT(work_queued_by_unwatched, queue_lent_first, have_lent_queued, .order = IN_TURN, .steps = 3);

static struct workqueue_struct *queue;

static void make_plain_queue(void)
{
	queue = alloc_workqueue("once", WQ_PERCPU, 0);
}

static void make_ordered_queue(void)
{
	queue = alloc_ordered_workqueue("once", 0);
}

static void make_single_thread(void)
{
	queue = create_singlethread_workqueue("once");
}

static void make_narrow_queue(void)
{
	queue = alloc_workqueue("once", WQ_PERCPU, 1);
}

static void make_queue_then_narrow_it(void)
{
	make_plain_queue();
	workqueue_set_max_active(queue, 1);
}

static void take_a_place(struct work_struct *work)
{
	await(2);
}
static DECLARE_WORK(place_holder, take_a_place);
static DECLARE_WORK(worker_holder, take_a_place);

static void make_queue_with_one_place_left(void)
{
	queue = alloc_workqueue("once", WQ_PERCPU, 2);
	queue_work_on(0, queue, &place_holder);
}

static void destroy_queue(void)
{
	destroy_workqueue(queue);
	flush_work(&worker_holder);
}

UPDATER(DECLARE_WORK, batch);

static void flush_whole_queue(void)
{
	queue_work(queue, &batch);
	flush_workqueue(queue);
	update(batch_data);
}

CORRECT(flush_workqueue, flush_whole_queue, nobody, .setup = make_plain_queue,
	.teardown = destroy_queue);

UPDATER(DECLARE_WORK, final);

static void destroy_busy_queue(void)
{
	queue_work(queue, &final);
	destroy_workqueue(queue);
	update(final_data);
}

CORRECT(destroy_workqueue, destroy_busy_queue, nobody, .setup = make_plain_queue);

/* Two items that share a variable, on a queue that runs one at a time, in two workers. */
#define SERIAL(id, make_queue)						\
	UPDATER(DECLARE_WORK, id);					\
	static DECLARE_WORK(id##_next, id##_run);			\
	static void id##_first(void)					\
	{								\
		queue_work_on(0, queue, &id);				\
	}								\
	static void id##_second(void)					\
	{								\
		schedule_work_on(0, &worker_holder);			\
		queue_work_on(0, queue, &id##_next);			\
	}								\
	CORRECT(id, id##_first, id##_second, .order = IN_TURN,		\
		.setup = make_queue, .teardown = destroy_queue)

SERIAL(ordered_workqueue, make_ordered_queue);
SERIAL(single_thread_workqueue, make_single_thread);
SERIAL(one_active_on_a_cpu, make_narrow_queue);
SERIAL(narrowed_later, make_queue_then_narrow_it);
SERIAL(one_place_left, make_queue_with_one_place_left);

UPDATER(DECLARE_WORK, ahead);

static void do_nothing(struct work_struct *work)
{
}
static DECLARE_WORK(behind, do_nothing);

static void flush_the_one_behind(void)
{
	queue_work(queue, &ahead);
	queue_work(queue, &behind);
	flush_work(&behind);
	update(ahead_data);
}

CORRECT(flush_later_ordered_work, flush_the_one_behind, nobody, .setup = make_ordered_queue,
	.teardown = destroy_queue);

static int thread_data __used;

static int update_in_thread(void *unused)
{
	update(thread_data);
	return 0;
}

static void create_wake_and_stop(void)
{
	struct task_struct *thread = kthread_create(update_in_thread, NULL, "once/joined");

	if (IS_ERR(thread))
		return;
	get_task_struct(thread);
	update(thread_data);
	wake_up_process(thread);
	await(2);
	kthread_stop(thread);
	update(thread_data);
	put_task_struct(thread);
}

CORRECT(kthread_wake_and_stop, create_wake_and_stop, nobody, .steps = 3);

static int stop_data __used;

static int update_when_stopped(void *unused)
{
	step();
	sleep_until(kthread_should_stop());
	update(stop_data);
	return 0;
}

static void update_then_stop(void)
{
	struct task_struct *thread = kthread_run(update_when_stopped, NULL, "once/stopped");

	if (IS_ERR(thread))
		return;
	await(1);
	update(stop_data);
	kthread_stop(thread);
}

CORRECT(kthread_should_stop, update_then_stop, nobody, .steps = 3);

static DECLARE_COMPLETION(exited);
static int exit_data __used;

static int update_and_exit(void *unused)
{
	update(exit_data);
	kthread_complete_and_exit(&exited, 0);
}

static void wait_for_exit(void)
{
	update(exit_data);
	if (IS_ERR(kthread_run(update_and_exit, NULL, "once/exiting")))
		return;
	wait_for_completion(&exited);
	update(exit_data);
}

CORRECT(kthread_complete_and_exit, wait_for_exit, nobody, .steps = 3);

static struct task_struct *dormant;
static int dormant_data __used;

static int update_dormant(void *unused)
{
	update(dormant_data);
	sleep_until(kthread_should_stop());
	return 0;
}

static void create_dormant(void)
{
	dormant = kthread_create(update_dormant, NULL, "once/dormant");
}

static void wake_dormant(void)
{
	if (IS_ERR(dormant))
		return;
	update(dormant_data);
	wake_up_process(dormant);
	await(2);
	kthread_stop(dormant);
}

CORRECT(kthread_woken_by_another, wake_dormant, nobody, .setup = create_dormant);

UPDATER(DECLARE_DELAYED_WORK, distant);

static void flush_before_due(void)
{
	schedule_delayed_work(&distant, 100 * HZ);
	update(distant_data);
	flush_delayed_work(&distant);
}

CORRECT(flush_starts_delayed_work, flush_before_due, nobody);

UPDATER(DECLARE_DELAYED_WORK, pulled);

static void pull_timer_in(void)
{
	schedule_delayed_work(&pulled, 100 * HZ);
	update(pulled_data);
	mod_timer(&pulled.timer, jiffies);
	await(2);
	flush_delayed_work(&pulled);
}

CORRECT(timer_of_delayed_work, pull_timer_in, nobody);

/* Work or a thread on CPU 0 starts only once that CPU's section has ended. */
#define DRAINED(id, start, finish, ...)					\
	static void id##_section(void)					\
	{								\
		preempt_disable();					\
		step();							\
		spin_await(2);						\
		update(drained_data);					\
		preempt_enable();					\
	}								\
	static void id##_drain(void)					\
	{								\
		start;							\
		step();							\
		await(4);						\
		finish;							\
	}								\
	CORRECT(id, id##_section, id##_drain, .order = IN_TURN, .steps = 4, __VA_ARGS__)

UPDATER(DECLARE_WORK, drained);

DRAINED(work_after_section, schedule_work_on(0, &drained), flush_work(&drained));

static struct task_struct *drainer;

static int drain_in_thread(void *unused)
{
	update(drained_data);
	return 0;
}

static void make_drainer(void)
{
	drainer = kthread_create_on_cpu(drain_in_thread, NULL, 0, "once/drainer%u");
	get_task_struct(drainer);
}

static void end_drainer(void)
{
	kthread_stop(drainer);
	put_task_struct(drainer);
}

DRAINED(thread_after_section, wake_up_process(drainer), end_drainer(), .setup = make_drainer);
