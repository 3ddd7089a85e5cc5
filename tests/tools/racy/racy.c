// SPDX-License-Identifier: GPL-2.0
/*
 * What the tests of ksan-run need from a module. Writing to its parameter "do"
 * makes a data race, a panic, or a hang that only an NMI can interrupt.
 */
#include <linux/delay.h>
#include <linux/kthread.h>
#include <linux/module.h>
#include <linux/smp.h>
#include <linux/string.h>

static unsigned long racy_counter;

static int racy_count(void *unused)
{
	while (!kthread_should_stop()) {
		racy_counter++;
		cond_resched();
	}
	return 0;
}

static int racy_race(void)
{
	struct task_struct *threads[2];
	int started, error = 0;

	for (started = 0; started < ARRAY_SIZE(threads); started++) {
		threads[started] = kthread_run_on_cpu(racy_count, NULL, started % num_online_cpus(),
						      "racy/%u");
		if (IS_ERR(threads[started])) {
			error = PTR_ERR(threads[started]);
			break;
		}
	}
	msleep(1500);
	while (started--)
		kthread_stop(threads[started]);
	return error;
}

static void racy_spin(void *unused)
{
	for (;;)
		cpu_relax();
}

static int racy_do(const char *what, const struct kernel_param *param)
{
	if (sysfs_streq(what, "race"))
		return racy_race();
	if (sysfs_streq(what, "panic"))
		panic("racy was asked to");
	if (sysfs_streq(what, "hang"))
		on_each_cpu(racy_spin, NULL, false);
	return -EINVAL;
}

static const struct kernel_param_ops racy_do_ops = { .set = racy_do };
module_param_cb(do, &racy_do_ops, NULL, 0200);

MODULE_DESCRIPTION("Races, panics or hangs on request");
MODULE_LICENSE("GPL");
