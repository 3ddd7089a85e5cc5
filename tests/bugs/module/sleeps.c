// SPDX-License-Identifier: GPL-2.0
/* Calls that sleep only for some arguments or objects, and work that waits for a thaw. */

#include <linux/device.h>
#include <linux/pm_domain.h>
#include <linux/suspend.h>

#include "bugs.h"

static DEFINE_SPINLOCK(lock);

/* The compiler must not know that these are 0. */
static size_t nothing __used;
static const char *no_text __used;

static void arguments_that_do_not_sleep(void)
{
	char *buffer = kmalloc(64, GFP_SURE);

	spin_lock(&lock);
	fsleep(2);
	kfree(kmalloc(nothing, GFP_KERNEL));
	kfree(kstrdup(no_text, GFP_KERNEL));
	kfree(krealloc(buffer, 60, GFP_KERNEL));
	spin_unlock(&lock);
}
CORRECT_CASE(arguments_that_do_not_sleep, LOCKDEP_SILENT);

static void growing_under_spinlock(void)
{
	char *small = kmalloc(64, GFP_SURE), *buffer;

	spin_lock(&lock);	/* shows: growing_under_spinlock */
	buffer = krealloc(small, 640, GFP_SURE);	/* shows: growing_under_spinlock */
	spin_unlock(&lock);
	kfree(buffer);
}
BUG_CASE(growing_under_spinlock, "sleep-in-atomic", "under a spinlock", LOCKDEP_TOO);

static void do_nothing(struct work_struct *work)
{
}

static void cancel_under_spinlock(void)
{
	static DECLARE_WORK(work, do_nothing);

	spin_lock(&lock);	/* shows: cancel_under_spinlock */
	schedule_work_on(0, &work);
	cancel_work_sync(&work);	/* shows: cancel_under_spinlock */
	spin_unlock(&lock);
}
BUG_CASE(cancel_under_spinlock, "sleep-in-atomic", "under a spinlock", LOCKDEP_TOO);

#ifdef WORK_OFFQ_BH
static void cancel_bh_work(void)
{
	static DECLARE_WORK(work, do_nothing);

	spin_lock_bh(&lock);
	queue_work(system_bh_wq, &work);
	cancel_work_sync(&work);
	cancel_work_sync(&work);
	spin_unlock_bh(&lock);
}
CORRECT_CASE(cancel_bh_work, LOCKDEP_SILENT);

static void cancel_work_moved_to_bh(void)
{
	static DECLARE_DELAYED_WORK(work, do_nothing);

	schedule_delayed_work(&work, 100 * HZ);
	local_bh_disable();
	mod_delayed_work(system_bh_wq, &work, 0);
	cancel_delayed_work_sync(&work);
	local_bh_enable();
}
CORRECT_CASE(cancel_work_moved_to_bh, LOCKDEP_SILENT);
#endif

#ifdef CONFIG_SUSPEND
static struct workqueue_struct *freezable;
static int prepared __used;

static void run_after_thaw(struct work_struct *work)
{
	WARN_ON(!prepared);
}
static DECLARE_WORK(thaw_work, run_after_thaw);

/* It fails, so that the guest's own devices are not suspended. */
static int prepare(struct device *device)
{
	queue_work(freezable, &thaw_work);
	prepared = 1;
	return -EBUSY;
}

static void frozen_queue(void)
{
	static struct dev_pm_domain domain = { .ops.prepare = prepare };
	struct device *device = root_device_register("bugs");

	freezable = alloc_workqueue("bugs", WQ_FREEZABLE | WQ_PERCPU, 0);
	prepared = 0;
	dev_pm_domain_set(device, &domain);
	WARN_ON(pm_suspend(PM_SUSPEND_TO_IDLE) != -EBUSY);
	destroy_workqueue(freezable);
	root_device_unregister(device);
}
CORRECT_CASE(frozen_queue, LOCKDEP_SILENT);
#endif

static void sixteen_under_spinlock(void)
{
	struct kmem_cache *cache = kmem_cache_create("bugs", 64, 0, 0, NULL);
	static DEFINE_RAW_SPINLOCK(bulk_lock);
	void *objects[16];
	bool allocated;

	raw_spin_lock(&bulk_lock);
	allocated = kmem_cache_alloc_bulk(cache, GFP_KERNEL, 16, objects);	/* shows: sixteen_under_spinlock */
	raw_spin_unlock(&bulk_lock);
	if (allocated)
		kmem_cache_free_bulk(cache, 16, objects);
	kmem_cache_destroy(cache);
}
BUG_CASE(sixteen_under_spinlock, "sleep-in-atomic", "under a spinlock", LOCKDEP_TOO);
