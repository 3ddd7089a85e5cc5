// SPDX-License-Identifier: GPL-2.0
/*
 * The files in /sys/kernel/debug/bugs:
 *
 *	cases	a line a case: its name, kind, lockdep's verdict and detail
 *	run	takes a case's name
 *	repair	takes it again afterwards
 */

#include <linux/debugfs.h>
#include <linux/uaccess.h>

#include "bugs.h"

static const struct bug_case *const before_first __used __section(BUG_TABLE);

static struct dentry *directory;
const char __user *user_byte;

static const struct bug_case *case_at(unsigned int index)
{
	const struct bug_case *const *table = &before_first;

	/* The compiler cannot know what the linker puts next. */
	OPTIMIZER_HIDE_VAR(table);
	return table[index + 1];
}

static ssize_t run_write(struct file *file, const char __user *bytes, size_t size, loff_t *at)
{
	const struct bug_case *bug;
	char name[64] = "";
	unsigned int i;

	if (size >= sizeof(name) || copy_from_user(name, bytes, size))
		return -EINVAL;
	for (i = 0; (bug = case_at(i)) && !sysfs_streq(bug->name, name); i++)
		;
	if (!bug)
		return -ENOENT;

	user_byte = bytes;
	set_cpus_allowed_ptr(current, cpumask_of(0));
	if (!file_inode(file)->i_private)
		bug->run();
	else if (bug->repair)
		bug->repair();
	return size;
}

static const struct file_operations run_fops = { .owner = THIS_MODULE, .write = run_write };

static int cases_show(struct seq_file *file, void *unused)
{
	const struct bug_case *bug;
	unsigned int i;

	for (i = 0; (bug = case_at(i)); i++)
		seq_printf(file, "%s %s %s %s\n", bug->name, bug->kind,
			   bug->lockdep ? "complains" : "silent", bug->detail);
	return 0;
}
DEFINE_SHOW_ATTRIBUTE(cases);

static int __init bugs_init(void)
{
	directory = debugfs_create_dir("bugs", NULL);
	debugfs_create_file("cases", 0400, directory, NULL, &cases_fops);
	debugfs_create_file("run", 0200, directory, NULL, &run_fops);
	debugfs_create_file("repair", 0200, directory, &directory, &run_fops);
	return register_module_notifier(&leftovers_block);
}

static void __exit bugs_exit(void)
{
	unregister_module_notifier(&leftovers_block);
	debugfs_remove(directory);
}

module_init(bugs_init);
module_exit(bugs_exit);

MODULE_DESCRIPTION("Threading bugs other than races, for the tests of ksan");
MODULE_LICENSE("GPL");
