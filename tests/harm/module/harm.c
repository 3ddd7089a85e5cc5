// SPDX-License-Identifier: GPL-2.0
/* Code that ksan must not make worse. Writing a case's name to the parameter "run" runs it. */

#include <linux/delay.h>
#include <linux/module.h>
#include <linux/sched/task_stack.h>
#include <linux/slab.h>

/* Enough for this file's own frames, and too little for a stack trace. */
#define BYTES_LEFT	800
#define STUCK_MS	3000

static DEFINE_SPINLOCK(lock);
static long counter __used;

static bool stuck;
module_param(stuck, bool, 0400);

static noinline void descend(void)
{
	char frame[32];

	if (current_stack_pointer - (unsigned long)task_stack_page(current) > BYTES_LEFT) {
		descend();
		barrier_data(frame);
		return;
	}

	spin_lock(&lock);
	counter++;
	spin_unlock(&lock);
}

/* An interrupt would need stack too. */
static void fill_stack(void)
{
	local_irq_disable();
	descend();
	local_irq_enable();
}

/*
 * The byte is past what was asked for, and within what kmalloc() has rounded that up to. ksan
 * looks closely at a free only in a page with other objects of instrumented code.
 */
static void overflow(void)
{
	char *texts[8];
	unsigned int i;

	for (i = 0; i < ARRAY_SIZE(texts); i++)
		texts[i] = kmalloc(20, GFP_KERNEL | __GFP_NOFAIL);
	barrier_data(texts);
	WRITE_ONCE(texts[ARRAY_SIZE(texts) / 2][20], 0);
	kfree(texts[ARRAY_SIZE(texts) / 2]);
	texts[ARRAY_SIZE(texts) / 2] = NULL;
	for (i = 0; i < ARRAY_SIZE(texts); i++)
		kfree(texts[i]);
}

static void heat_site(void)
{
	unsigned int i;

	for (i = 0; i < 100000; i++)
		WRITE_ONCE(counter, i);
}

static void lock_twice(struct work_struct *work)
{
	spin_lock_irq(&lock);
	spin_lock(&lock);
	spin_unlock_irq(&lock);
	preempt_enable();
}
static DECLARE_DELAYED_WORK(locking, lock_twice);

static enum hrtimer_restart free_lock(struct hrtimer *timer)
{
	pr_info("harm: CPU 1 goes on\n");
	WRITE_ONCE(stuck, false);
	arch_spin_unlock(&lock.rlock.raw_lock);
	return HRTIMER_NORESTART;
}

/* The caller is on CPU 0, which lets CPU 1 go again in the end. */
static void hang_cpu(void)
{
	static struct hrtimer timer;

	WRITE_ONCE(stuck, true);
	hrtimer_init(&timer, CLOCK_MONOTONIC, HRTIMER_MODE_REL_PINNED);
	timer.function = free_lock;
	hrtimer_start(&timer, ms_to_ktime(STUCK_MS), HRTIMER_MODE_REL_PINNED);
	schedule_delayed_work_on(1, &locking, 0);
}

static int run_set(const char *name, const struct kernel_param *param)
{
	if (sysfs_streq(name, "fill_stack"))
		fill_stack();
	else if (sysfs_streq(name, "overflow"))
		overflow();
	else if (sysfs_streq(name, "heat_site"))
		heat_site();
	else if (sysfs_streq(name, "hang_cpu"))
		hang_cpu();
	else
		return -EINVAL;
	return 0;
}
module_param_call(run, run_set, NULL, NULL, 0200);

MODULE_DESCRIPTION("Code that is hard on a sanitizer, for the tests of ksan");
MODULE_LICENSE("GPL");
