// SPDX-License-Identifier: GPL-2.0
/*
 * The files in /sys/kernel/debug/once:
 *
 *	cases	a line a case: name, family, and 1 if it can be reversed
 *	run	takes "NAME forward" or "NAME reversed", and fails unless every step was taken
 */

#include <linux/debugfs.h>
#include <linux/kthread.h>
#include <linux/module.h>
#include <linux/sched/task.h>
#include <linux/uaccess.h>

#include "case.h"
#include "device.h"

struct side {
	const struct once_case *once;
	unsigned int index;
	bool waits;
	struct task_struct *thread;
	struct completion done;
};

ONCE_ENTRY(before_first);

static DEFINE_MUTEX(run_mutex);
static struct side sides[MAX_SIDES];	/* under run_mutex */
static atomic_t tallies[NR_TALLIES];
static struct dentry *directory;

int tally_unseen(enum once_tally which, int more)
{
	return more ? atomic_add_return_relaxed(more, &tallies[which]) :
		      atomic_read(&tallies[which]);
}

static const struct once_case *case_at(unsigned int index)
{
	const struct once_case *const *table = &before_first;

	/* The compiler cannot know what the linker puts next. */
	OPTIMIZER_HIDE_VAR(table);
	return table[index + 1];
}

static int side_thread(void *argument)
{
	struct side *side = argument;

	side->once->side(side->index, side->waits);
	complete(&side->done);
	return 0;
}

static int create_sides(const struct once_case *once, bool reversed)
{
	unsigned int i;
	int err;

	for (i = 0; i < once->sides; i++) {
		struct side *side = &sides[i];

		side->once = once;
		side->index = i;
		side->waits = once->order != TOGETHER && i == !reversed;
		init_completion(&side->done);
		side->thread = kthread_create(side_thread, side, "once/%u", i);
		err = PTR_ERR_OR_ZERO(side->thread);
		if (err)
			goto stop;
		kthread_bind(side->thread, once->one_cpu ? 0 : i % 2);
	}
	return 0;

stop:
	while (i--)
		kthread_stop(sides[i].thread);
	return err;
}

static int run(const struct once_case *once, bool reversed)
{
	int wanted = once->steps ?: max(once->sides, 2U), taken, err;
	unsigned int i;

	err = create_sides(once, reversed);
	if (err)
		return err;

	if (once->setup)
		once->setup();
	for (i = 0; i < once->sides; i++)
		wake_up_process(get_task_struct(sides[i].thread));
	for (i = 0; i < once->sides; i++) {
		wait_for_completion(&sides[i].done);
		kthread_stop(sides[i].thread);
		put_task_struct(sides[i].thread);
	}
	if (once->teardown)
		once->teardown();

	taken = atomic_xchg(&tallies[STEPS], 0);
	atomic_set(&tallies[ARRIVALS], 0);
	if (taken == wanted)
		return 0;
	pr_err("once: %s took %d steps, not %d\n", once->name, taken, wanted);
	return -EIO;
}

static ssize_t run_write(struct file *file, const char __user *bytes, size_t size, loff_t *at)
{
	char line[80] = "", *order = line, *name;
	unsigned int i;
	int err = -ENOENT;

	if (size >= sizeof(line))
		return -EINVAL;
	if (copy_from_user(line, bytes, size))
		return -EFAULT;
	name = strsep(&order, " ");
	if (!order)
		return -EINVAL;

	mutex_lock(&run_mutex);
	for (i = 0; case_at(i); i++)
		if (!strcmp(case_at(i)->name, name))
			err = run(case_at(i), sysfs_streq(order, "reversed"));
	mutex_unlock(&run_mutex);
	return err ?: size;
}

static const struct file_operations run_fops = {
	.owner = THIS_MODULE,
	.write = run_write,
};

static int cases_show(struct seq_file *file, void *unused)
{
	const struct once_case *once;
	unsigned int i;

	for (i = 0; (once = case_at(i)); i++)
		seq_printf(file, "%s %s %d\n", once->name, once->family,
			   once->order == EITHER_ORDER);
	return 0;
}
DEFINE_SHOW_ATTRIBUTE(cases);

static int __init once_init(void)
{
	int err = fake_device_add();

	if (err)
		return err;

	directory = debugfs_create_dir("once", NULL);
	debugfs_create_file("cases", 0400, directory, NULL, &cases_fops);
	debugfs_create_file("run", 0200, directory, NULL, &run_fops);
	return 0;
}

static void __exit once_exit(void)
{
	debugfs_remove(directory);
	fake_device_remove();
}

module_init(once_init);
module_exit(once_exit);

MODULE_DESCRIPTION("Racy and correct code that runs once, for the tests of ksan");
MODULE_LICENSE("GPL");
