// SPDX-License-Identifier: GPL-2.0

#include <linux/cache.h>
#include <linux/kstrtox.h>
#include <linux/moduleparam.h>
#include <linux/printk.h>

#include "base/params.h"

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

/* The kernel's own message says only that the value is invalid, so add the range. */
static int set_in_range(const char *value, const struct kernel_param *param, unsigned int min,
			unsigned int max)
{
	int err = param_set_uint_minmax(value, param, min, max);
	unsigned int number;

	if (err && value && !kstrtouint(value, 0, &number))
		pr_err("%s=%u is out of range: use %u to %u\n", param->name, number, min, max);
	return err;
}

#define RANGED_PARAM(name, min, max)							\
	static int set_##name(const char *value, const struct kernel_param *param)	\
	{										\
		return set_in_range(value, param, min, max);				\
	}										\
	module_param_call(name, set_##name, param_get_uint, &ksan_params.name, 0400);	\
	__MODULE_PARM_TYPE(name, "uint")

RANGED_PARAM(memory_mb, 16, 4096);
MODULE_PARM_DESC(memory_mb, "Fixed memory budget in MiB (16 to 4096)");
RANGED_PARAM(max_reports, 1, 65536);
MODULE_PARM_DESC(max_reports, "Distinct reports kept, and as many suspects (1 to 65536)");
RANGED_PARAM(stall_percent, 0, 50);
MODULE_PARM_DESC(stall_percent, "Share of each CPU's time that stalls may take (0 to 50)");
RANGED_PARAM(stall_max_us, 16, 10000);
MODULE_PARM_DESC(stall_max_us, "Longest stall in microseconds (16 to 10000)");
RANGED_PARAM(clock_slots, 1, KSAN_CLOCK_SLOTS);
MODULE_PARM_DESC(clock_slots, "Other contexts that a clock tells apart (1 to 8)");
RANGED_PARAM(witnesses, 4, UINT_MAX);
MODULE_PARM_DESC(witnesses, "Most earlier accesses kept, within the budget (4 or more)");
RANGED_PARAM(sync_objects, 4, UINT_MAX);
MODULE_PARM_DESC(sync_objects, "Most locks, flags and callbacks followed, within the budget (4 or more)");
RANGED_PARAM(origin_depth, 1, 32);
MODULE_PARM_DESC(origin_depth, "Longest chain of origins (1 to 32)");
RANGED_PARAM(origin_fanout, 0, 1024);
MODULE_PARM_DESC(origin_fanout, "Most chains that one stack continues (0 to 1024)");
RANGED_PARAM(probe_percent, 1, 100);
MODULE_PARM_DESC(probe_percent, "Share of one CPU's time that probing may take (1 to 100)");
RANGED_PARAM(probe_mb, 1, 1024);
MODULE_PARM_DESC(probe_mb, "Most memory for the lists of ksan-probe, in MiB (1 to 1024)");
module_param_named(console, ksan_params.console, bool, 0400);
MODULE_PARM_DESC(console, "Also print each report in the kernel log, as KCSAN would");
module_param_named(dump_on_panic, ksan_params.dump_on_panic, bool, 0400);
MODULE_PARM_DESC(dump_on_panic, "Print the raw reports on the console at a panic");
module_param_named(enabled, ksan_enabled, bool, 0400);
MODULE_PARM_DESC(enabled, "Start with detection on");
module_param_named(thorough, ksan_thorough, bool, 0600);
MODULE_PARM_DESC(thorough, "Watch every access, however slow that is");
