/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _KSAN_PARAMS_H
#define _KSAN_PARAMS_H

#include <linux/types.h>

/* Fixed once the module has loaded. main.c describes them and checks their ranges. */
struct ksan_params {
	unsigned int memory_mb;
	unsigned int max_reports;
	unsigned int stall_percent;
	unsigned int stall_max_us;
	unsigned int clock_slots;
	unsigned int witnesses;
	unsigned int sync_objects;
	unsigned int origin_depth;
	unsigned int origin_fanout;
	unsigned int probe_percent;
	unsigned int probe_mb;
	bool console;
	bool dump_on_panic;
};

extern struct ksan_params ksan_params;

/* These may change at any time. */
extern bool ksan_enabled;
extern bool ksan_thorough;

#endif
