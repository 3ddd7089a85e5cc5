/* SPDX-License-Identifier: GPL-2.0 */
/* The module's parameters. */
#ifndef _KSAN_PARAMS_H
#define _KSAN_PARAMS_H

#include <linux/types.h>

/* The entries of a vector clock, and so the most that clock_slots can be. */
#define KSAN_CLOCK_SLOTS 8

/* The parameters that are fixed once the module has loaded. params.c describes each. */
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

/* The two switches that may change at any time, so read them with READ_ONCE(). */
extern bool ksan_enabled;
extern bool ksan_thorough;

#endif
