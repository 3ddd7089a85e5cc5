// SPDX-License-Identifier: GPL-2.0
/*
 * The files in /sys/kernel/debug/litmus:
 *
 *	cases	a line a case: name, family, evidence, and each side's context and function
 *	control	takes "start NAME", "step", "stop", "crowd COUNT" and "lookup ADDRESS"
 *	calls	how far the last case has come; see sides_show()
 *	symbol	the function at the address that was looked up
 */

#include <linux/debugfs.h>
#include <linux/module.h>
#include <linux/uaccess.h>

#include "crowd.h"
#include "sides.h"

static const struct litmus_case *const before_first __used __section(LITMUS_TABLE);

static DEFINE_MUTEX(control_mutex);
static struct dentry *directory;
static unsigned long looked_up;

static const struct litmus_case *case_at(unsigned int index)
{
	const struct litmus_case *const *table = &before_first;

	/* The compiler cannot know what the linker puts next. */
	OPTIMIZER_HIDE_VAR(table);
	return table[index + 1];
}

static int start(const char *name)
{
	unsigned int i;

	for (i = 0; case_at(i); i++)
		if (!strcmp(case_at(i)->name, name))
			return sides_start(case_at(i));
	return -ENOENT;
}

static int obey(const char *command, const char *argument, const char __user *bytes)
{
	unsigned int count;

	if (!strcmp(command, "start"))
		return start(argument);
	if (!strcmp(command, "crowd"))
		return kstrtouint(argument, 10, &count) ?: crowd_resize(count);
	if (!strcmp(command, "lookup"))
		return kstrtoul(argument, 16, &looked_up);

	if (!strcmp(command, "step"))
		sides_step(bytes);
	else if (!strcmp(command, "stop"))
		sides_stop();
	else
		return -EINVAL;
	return 0;
}

static ssize_t control_write(struct file *file, const char __user *bytes, size_t size, loff_t *at)
{
	char line[80] = "", *rest = line, *command;
	int err;

	if (size >= sizeof(line))
		return -EINVAL;
	if (copy_from_user(line, bytes, size))
		return -EFAULT;
	command = strsep(&rest, "\n ");

	mutex_lock(&control_mutex);
	err = obey(command, rest ? strim(rest) : "", bytes);
	mutex_unlock(&control_mutex);
	return err ?: size;
}

static const struct file_operations control_fops = {
	.owner = THIS_MODULE,
	.write = control_write,
};

static int cases_show(struct seq_file *file, void *unused)
{
	static const char * const contexts[] = {
		[IN_KTHREAD] = "kthread", [IN_SYSCALL] = "syscall", [IN_SOFTIRQ] = "softirq",
		[IN_HARDIRQ] = "hardirq", [IN_NMI] = "nmi",
	};
	const struct litmus_case *litmus;
	unsigned int i;

	for (i = 0; (litmus = case_at(i)); i++)
		seq_printf(file, "%s %s %s %s %s %s %s\n", litmus->name, litmus->family,
			   litmus->caught ? "caught" : "any",
			   contexts[litmus->sides[0].context], litmus->sides[0].function,
			   contexts[litmus->sides[1].context], litmus->sides[1].function);
	return 0;
}
DEFINE_SHOW_ATTRIBUTE(cases);

static int calls_show(struct seq_file *file, void *unused)
{
	sides_show(file);
	return 0;
}
DEFINE_SHOW_ATTRIBUTE(calls);

static int symbol_show(struct seq_file *file, void *unused)
{
	seq_printf(file, "%ps\n", (void *)looked_up);
	return 0;
}
DEFINE_SHOW_ATTRIBUTE(symbol);

static int __init litmus_init(void)
{
	directory = debugfs_create_dir("litmus", NULL);
	debugfs_create_file("cases", 0400, directory, NULL, &cases_fops);
	debugfs_create_file("control", 0200, directory, NULL, &control_fops);
	debugfs_create_file("calls", 0400, directory, NULL, &calls_fops);
	debugfs_create_file("symbol", 0400, directory, NULL, &symbol_fops);
	return 0;
}

static void __exit litmus_exit(void)
{
	debugfs_remove(directory);
	sides_stop();
	crowd_resize(0);
}

module_init(litmus_init);
module_exit(litmus_exit);

MODULE_DESCRIPTION("Racy and correct code for the tests of ksan");
MODULE_LICENSE("GPL");
