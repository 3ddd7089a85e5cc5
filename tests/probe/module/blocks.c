// SPDX-License-Identifier: GPL-2.0
/* Reads a member with no lock while the core kernel changes it, for as long as it is loaded. */

#include <linux/delay.h>
#include <linux/fs.h>
#include <linux/kthread.h>
#include <linux/module.h>

static struct inode inode;
static struct task_struct *reader, *writer;
static unsigned long seen __used;

static int read_blocks(void *unused)
{
	while (!kthread_should_stop()) {
		seen += inode.i_blocks;
		usleep_range(500, 600);
	}
	return 0;
}

static int add_blocks(void *unused)
{
	while (!kthread_should_stop()) {
		inode_add_bytes(&inode, 512);
		udelay(50);
		cond_resched();
	}
	return 0;
}

static int __init blocks_init(void)
{
	spin_lock_init(&inode.i_lock);
	reader = kthread_run_on_cpu(read_blocks, NULL, 0, "blocks/%u");
	if (IS_ERR(reader))
		return PTR_ERR(reader);

	writer = kthread_run_on_cpu(add_blocks, NULL, 1, "blocks/%u");
	if (IS_ERR(writer))
		kthread_stop(reader);
	return PTR_ERR_OR_ZERO(writer);
}

static void __exit blocks_exit(void)
{
	kthread_stop(reader);
	kthread_stop(writer);
}

module_init(blocks_init);
module_exit(blocks_exit);

MODULE_DESCRIPTION("Races with the core kernel, for the tests of ksan");
MODULE_LICENSE("GPL");
