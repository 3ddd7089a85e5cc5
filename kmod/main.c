// SPDX-License-Identifier: GPL-2.0
/*
 * ksan, a concurrency sanitizer that loads as a module.
 *
 * An access enters in hooks/ or probe/, is judged in detect/ or check/, is kept in
 * record/ and leaves through export/.
 */

#include <linux/mm.h>
#include <linux/module.h>
#include <linux/security.h>
#include <linux/sizes.h>

#include "arch/arch.h"
#include "locking/order.h"
#include "hooks/examine.h"
#include "export/export.h"
#include "hooks/modules.h"
#include "base/memory.h"
#include "base/params.h"
#include "probe/rotation.h"
#include "context/context.h"
#include "context/image.h"
#include "context/pool.h"
#include "report/log.h"
#include "lib/intern.h"
#include "context/trace.h"
#include "base/stats.h"

struct ksan_params ksan_params __read_mostly = {
	.memory_mb = 64,
	.max_reports = 1024,
	.stall_percent = 5,
	.stall_max_us = 1024,
	.clock_slots = KSAN_CLOCK_SLOTS,
	.witnesses = UINT_MAX,
	.sync_objects = UINT_MAX,
	.origin_depth = 8,
	.origin_fanout = 16,
	.probe_percent = 5,
	.probe_mb = 48,
};

bool ksan_enabled __read_mostly = true;
bool ksan_thorough __read_mostly;

module_param_named(memory_mb, ksan_params.memory_mb, uint, 0400);
MODULE_PARM_DESC(memory_mb, "Fixed memory budget in MiB (16 to 4096)");
module_param_named(max_reports, ksan_params.max_reports, uint, 0400);
MODULE_PARM_DESC(max_reports, "Distinct reports kept, and as many suspects (1 to 65536)");
module_param_named(stall_percent, ksan_params.stall_percent, uint, 0400);
MODULE_PARM_DESC(stall_percent, "Share of each CPU's time that stalls may take (0 to 50)");
module_param_named(stall_max_us, ksan_params.stall_max_us, uint, 0400);
MODULE_PARM_DESC(stall_max_us, "Longest stall in microseconds (16 to 10000)");
module_param_named(clock_slots, ksan_params.clock_slots, uint, 0400);
MODULE_PARM_DESC(clock_slots, "Other contexts that a clock tells apart (1 to 8)");
module_param_named(witnesses, ksan_params.witnesses, uint, 0400);
MODULE_PARM_DESC(witnesses, "Most earlier accesses kept, within the budget (4 or more)");
module_param_named(sync_objects, ksan_params.sync_objects, uint, 0400);
MODULE_PARM_DESC(sync_objects, "Most locks, flags and callbacks followed, within the budget (4 or more)");
module_param_named(origin_depth, ksan_params.origin_depth, uint, 0400);
MODULE_PARM_DESC(origin_depth, "Longest chain of origins (1 to 32)");
module_param_named(origin_fanout, ksan_params.origin_fanout, uint, 0400);
MODULE_PARM_DESC(origin_fanout, "Most chains that one stack continues (0 to 1024)");
module_param_named(probe_percent, ksan_params.probe_percent, uint, 0400);
MODULE_PARM_DESC(probe_percent, "Share of one CPU's time that probing may take (1 to 100)");
module_param_named(probe_mb, ksan_params.probe_mb, uint, 0400);
MODULE_PARM_DESC(probe_mb, "Most memory for the lists of ksan-probe, in MiB (1 to 1024)");
module_param_named(console, ksan_params.console, bool, 0400);
MODULE_PARM_DESC(console, "Also print each report in the kernel log, as KCSAN would");
module_param_named(dump_on_panic, ksan_params.dump_on_panic, bool, 0400);
MODULE_PARM_DESC(dump_on_panic, "Print the raw reports on the console at a panic");
module_param_named(enabled, ksan_enabled, bool, 0400);
MODULE_PARM_DESC(enabled, "Start with detection on");
module_param_named(thorough, ksan_thorough, bool, 0600);
MODULE_PARM_DESC(thorough, "Watch every access, however slow that is");

static bool __init within_limits(const char *name, unsigned int value, unsigned int min,
				 unsigned int max)
{
	if (value >= min && value <= max)
		return true;

	pr_err("%s=%u is out of range: use %u to %u\n", name, value, min, max);
	return false;
}

#define PARAM_WITHIN(name, min, max) within_limits(#name, ksan_params.name, min, max)

static int __init check_kernel(void)
{
	/* Of the pages that could be had without swapping. */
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

/* Started in this order and stopped in the reverse. A part's memory is freed last. */
static const struct {
	int (*init)(void);
	void (*exit)(void);
} parts[] = {
	{ ksan_arch_init },
	{ ksan_image_init,	ksan_image_exit },
	{ ksan_report_init,	ksan_report_exit },
	{ ksan_pool_init,	ksan_pool_exit },
	{ ksan_context_init,	ksan_context_exit },
	{ ksan_store_init },
	{ ksan_object_init },
	{ ksan_detect_init,	ksan_detect_exit },
	{ ksan_lockorder_init },
	{ ksan_trace_init },
	{ ksan_console_init,	ksan_console_exit },
	{ ksan_rotation_init,	ksan_rotation_exit },
	{ ksan_modules_init,	ksan_modules_exit },
	{ ksan_panic_init,	ksan_panic_exit },
	{ ksan_debugfs_init,	ksan_debugfs_exit },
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

	if (!PARAM_WITHIN(memory_mb, 16, 4096) || !PARAM_WITHIN(max_reports, 1, 65536) ||
	    !PARAM_WITHIN(stall_percent, 0, 50) || !PARAM_WITHIN(stall_max_us, 16, 10000) ||
	    !PARAM_WITHIN(clock_slots, 1, KSAN_CLOCK_SLOTS) ||
	    !PARAM_WITHIN(witnesses, 4, UINT_MAX) || !PARAM_WITHIN(sync_objects, 4, UINT_MAX) ||
	    !PARAM_WITHIN(origin_depth, 1, 32) || !PARAM_WITHIN(origin_fanout, 0, 1024) ||
	    !PARAM_WITHIN(probe_percent, 1, 100) || !PARAM_WITHIN(probe_mb, 1, 1024))
		return -EINVAL;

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

/* Watched modules use our symbols, so by now they are all gone. */
static void __exit ksan_exit(void)
{
	stop_parts(ARRAY_SIZE(parts));
}

module_init(ksan_init);
module_exit(ksan_exit);

MODULE_DESCRIPTION("Concurrency sanitizer for stock kernels");
MODULE_LICENSE("GPL");
