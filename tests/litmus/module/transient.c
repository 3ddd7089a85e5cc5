// SPDX-License-Identifier: GPL-2.0
/* A module whose init function races until its parameter "stop" is set. */

#include <linux/kthread.h>
#include <linux/module.h>

#include "litmus.h"

static bool stop;
module_param(stop, bool, 0600);

static int word __used;

static int transient_thread(void *unused)
{
	while (!kthread_should_stop()) {
		word++;				/* races: write 4 */
		cond_resched();
		barrier();
	}
	return 0;
}

static int __init transient_init(void)
{
	struct task_struct *thread;

	if (READ_ONCE(stop))
		return 0;

	thread = kthread_run_on_cpu(transient_thread, NULL, 0, "transient/%u");
	if (IS_ERR(thread))
		return PTR_ERR(thread);

	set_cpus_allowed_ptr(current, cpumask_of(1));
	while (!READ_ONCE(stop)) {
		use(word);			/* races: read 4 */
		cond_resched();
		barrier();
	}
	return kthread_stop(thread) == -EINTR ? -EAGAIN : 0;
}

static void __exit transient_exit(void)
{
}

module_init(transient_init);
module_exit(transient_exit);

MODULE_DESCRIPTION("A race in init code, for the tests of ksan");
MODULE_LICENSE("GPL");
