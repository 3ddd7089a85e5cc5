// SPDX-License-Identifier: GPL-2.0
/*
 * A module that comes and goes. Each load makes new reports, all in visitor_race(),
 * and runs correct code in threads, a timer and a work item.
 */

#include <linux/delay.h>
#include <linux/kthread.h>
#include <linux/module.h>
#include <linux/slab.h>
#include <linux/workqueue.h>

#define LEAK_BYTES 1234

static bool leak;
module_param(leak, bool, 0400);
MODULE_PARM_DESC(leak, "Only leak, to show that kmemleak is looking");

static struct task_struct *threads[2];
static DEFINE_MUTEX(visitor_mutex);
static DEFINE_SPINLOCK(visitor_lock);
static long racy[4] __used;
static long *under_mutex;
static long under_lock __used;

static noinline void visitor_race(void)
{
	racy[0]++;
	racy[1]++;
	racy[2]++;
	racy[3]++;
}

static void replace_object(struct work_struct *work)
{
	mutex_lock(&visitor_mutex);
	kfree(under_mutex);
	under_mutex = kmalloc(sizeof(*under_mutex), GFP_KERNEL);
	if (under_mutex)
		*under_mutex = jiffies;
	mutex_unlock(&visitor_mutex);
}
static DECLARE_WORK(visitor_work, replace_object);

static void visitor_tick(struct timer_list *timer)
{
	spin_lock(&visitor_lock);
	under_lock++;
	spin_unlock(&visitor_lock);
	schedule_work(&visitor_work);
}
static DEFINE_TIMER(visitor_timer, visitor_tick);

static int visitor_main(void *unused)
{
	while (!kthread_should_stop()) {
		replace_object(NULL);
		spin_lock_bh(&visitor_lock);
		under_lock++;
		spin_unlock_bh(&visitor_lock);
		timer_reduce(&visitor_timer, jiffies + 1);

		visitor_race();
		usleep_range(5000, 10000);
		visitor_race();
	}
	return 0;
}

static void visitor_exit(void)
{
	unsigned int i;

	for (i = 0; i < ARRAY_SIZE(threads); i++)
		if (!IS_ERR_OR_NULL(threads[i]))
			kthread_stop(threads[i]);
	del_timer_sync(&visitor_timer);
	cancel_work_sync(&visitor_work);
	kfree(under_mutex);
}

static int __init visitor_init(void)
{
	unsigned int i;

	/* Several, as a stale copy of a pointer can hide one. */
	for (i = 0; leak && i < 8; i++)
		WRITE_ONCE(under_mutex, kzalloc(LEAK_BYTES, GFP_KERNEL));

	for (i = 0; !leak && i < ARRAY_SIZE(threads); i++) {
		threads[i] = kthread_run(visitor_main, NULL, "visitor/%u", i);
		if (IS_ERR(threads[i])) {
			visitor_exit();
			return PTR_ERR(threads[i]);
		}
	}
	return 0;
}

module_init(visitor_init);
module_exit(visitor_exit);

MODULE_DESCRIPTION("Races and correct code that come and go, for the stress test of ksan");
MODULE_LICENSE("GPL");
