// SPDX-License-Identifier: GPL-2.0
/* Starts what its parameter names, and leaves it behind unless that begins with "nothing". */

#include <linux/async.h>
#include <linux/kthread.h>
#include <linux/objtool.h>

#include "bugs.h"

#define HOUR (3600 * HZ)

static char *leak = "nothing";
module_param(leak, charp, 0);

static DECLARE_COMPLETION(started);
static DECLARE_COMPLETION(finished);
static DEFINE_MUTEX(mutex);	/* shows: lock */
static struct hrtimer hrtimer;

static int idle(void *unused)	/* shows: thread unstarted */
{
	complete(&started);
	while (!kthread_should_stop())
		schedule_timeout_interruptible(HOUR);
	return 0;
}

static int exit_cleanly(void *unused)
{
	kthread_complete_and_exit(&finished, 0);
}

static int exit_in_library(void *unused)
{
	library_exit(&finished);
}
/* objtool does not know that another module's function never returns. */
STACK_FRAME_NON_STANDARD(exit_in_library);

static void on_timer(struct timer_list *timer)	/* shows: timer */
{
}
static DEFINE_TIMER(timer, on_timer);

static enum hrtimer_restart on_hrtimer(struct hrtimer *timer)	/* shows: hrtimer */
{
	return HRTIMER_NORESTART;
}

static void on_work(struct work_struct *work)	/* shows: work */
{
}
static DECLARE_DELAYED_WORK(work, on_work);

static void stop_timer_late(void *unused, async_cookie_t cookie)
{
	msleep(300);
	del_timer_sync(&timer);
}

static struct leftovers all;

static int __init leaky_init(void)
{
	if (!strcmp(leak, "unstarted")) {
		all.thread = kthread_create(idle, NULL, "leaky");	/* shows: unstarted */
	} else {
		all.thread = kthread_run(idle, NULL, "leaky");	/* shows: thread */
		wait_for_completion(&started);
	}
	mod_timer(&timer, jiffies + HOUR);	/* shows: timer */
	hrtimer_init(&hrtimer, CLOCK_MONOTONIC, HRTIMER_MODE_REL);
	hrtimer.function = on_hrtimer;
	hrtimer_start(&hrtimer, ktime_set(3600, 0), HRTIMER_MODE_REL);	/* shows: hrtimer */
	schedule_delayed_work(&work, HOUR);	/* shows: work */
	return PTR_ERR_OR_ZERO(all.thread);
}

static void __exit leaky_exit(void)
{
	if (!strcmp(leak, "thread") || !strcmp(leak, "unstarted"))
		leftovers.thread = all.thread;
	else
		kthread_stop(all.thread);

	if (!strcmp(leak, "timer"))
		leftovers.timer = &timer;
	else if (!strcmp(leak, "nothing_once_async_ends"))
		async_schedule(stop_timer_late, NULL);
	else
		del_timer_sync(&timer);

	if (!strcmp(leak, "hrtimer"))
		leftovers.hrtimer = &hrtimer;
	else
		hrtimer_cancel(&hrtimer);

	if (!strcmp(leak, "work"))
		leftovers.work = &work;
	else
		cancel_delayed_work_sync(&work);

	if (!strcmp(leak, "lock")) {
		leftovers.mutex = &mutex;
		mutex_lock(&mutex);	/* shows: lock */
	}

	kthread_stop(kthread_create(idle, NULL, "leaky"));
	kthread_run(exit_cleanly, NULL, "leaky");
	wait_for_completion(&finished);
	kthread_run(exit_in_library, NULL, "leaky");
	wait_for_completion(&finished);
}

module_init(leaky_init);
module_exit(leaky_exit);

MODULE_DESCRIPTION("Leaves threads and callbacks behind, for the tests of ksan");
MODULE_LICENSE("GPL");
