// SPDX-License-Identifier: GPL-2.0
/*
 * ksan, a concurrency sanitizer that loads as a module.
 *
 * This file starts and stops the parts. Documentation/architecture.rst says what each
 * folder does.
 */

#include <linux/mm.h>
#include <linux/module.h>
#include <linux/security.h>
#include <linux/sizes.h>

#include "arch/arch.h"
#include "base/memory.h"
#include "base/params.h"
#include "base/stats.h"
#include "context/current.h"
#include "context/object.h"
#include "context/pool.h"
#include "context/storage.h"
#include "context/trace.h"
#include "export/export.h"
#include "hb/deferred.h"
#include "hb/heap.h"
#include "hb/kthread.h"
#include "hb/past_access.h"
#include "hb/sync.h"
#include "hb/workqueue.h"
#include "hooks/modules.h"
#include "lib/intern.h"
#include "locking/order.h"
#include "probe/rotation.h"
#include "probe/uninstrumented.h"
#include "report/log.h"
#include "report/wake.h"
#include "sampling/gate.h"
#include "sampling/register.h"
#include "watchpoint/pair.h"
#include "watchpoint/shadow.h"

static int __init check_kernel(void)
{
	/* This counts the pages that could be had without swapping. */
	const long available_mb = si_mem_available() >> (20 - PAGE_SHIFT);

	if (security_locked_down(LOCKDOWN_KCORE)) {
		pr_err("the kernel is locked down for confidentiality, and reports show its addresses: boot with lockdown=integrity, or with none\n");
		return -EPERM;
	}
	/* vmalloc() would have the OOM killer make room. */
	if (ksan_params.memory_mb > available_mb / 2) {
		pr_err("memory_mb=%u is over half of the %ld MiB that are available: lower it\n",
		       ksan_params.memory_mb, available_mb);
		return -ENOMEM;
	}
	return 0;
}

/*
 * The parts start in this order and stop in the reverse, and their memory is freed last.
 * A table gets at most half of the budget that is left, so the order also sets the sizes:
 * the tables that can best do with little come last.
 */
static const struct {
	int (*init)(void);
	void (*exit)(void);
} parts[] = {
	{ ksan_arch_init },
	{ ksan_storage_init },
	{ ksan_image_init,		ksan_image_exit },
	{ ksan_logs_init,		ksan_wake_exit },
	{ ksan_pool_init,		ksan_pool_exit },
	{ ksan_context_init,		ksan_context_exit },
	{ ksan_intern_init },
	{ ksan_object_init },
	{ ksan_sampling_init,		ksan_sampling_exit },
	{ ksan_pair_init },
	{ ksan_sync_init },
	{ ksan_past_access_init,	ksan_past_access_exit },
	{ ksan_shadow_init },
	{ ksan_lock_order_init },
	{ ksan_trace_init },
	{ ksan_console_init,		ksan_console_exit },
	{ ksan_uninstrumented_init,	ksan_debugreg_exit },
	{ ksan_rotation_init,		ksan_rotation_exit },
	{ ksan_heap_init },
	{ ksan_workqueue_init },
	{ ksan_deferred_init },
	{ ksan_gate_init },
	{ ksan_kthread_init },
	{ ksan_modules_init,		ksan_modules_exit },
	{ ksan_panic_init,		ksan_panic_exit },
	{ ksan_debugfs_init,		ksan_debugfs_exit },
};

static void stop_parts(unsigned int started)
{
	while (started--)
		if (parts[started].exit)
			parts[started].exit();
	ksan_memory_exit();
}

static int __init ksan_init(void)
{
	unsigned int i;
	int err;

	err = check_kernel();
	if (err)
		return err;

	ksan_add(memory_budget_bytes, (long)ksan_params.memory_mb * SZ_1M);

	for (i = 0; i < ARRAY_SIZE(parts); i++) {
		err = parts[i].init();
		if (err) {
			stop_parts(i);
			return err;
		}
	}
	return 0;
}

/* Instrumented modules use ksan's symbols, so by now they are all gone. */
static void __exit ksan_exit(void)
{
	stop_parts(ARRAY_SIZE(parts));
}

module_init(ksan_init);
module_exit(ksan_exit);

MODULE_DESCRIPTION("Concurrency sanitizer for stock kernels");
MODULE_LICENSE("GPL");
