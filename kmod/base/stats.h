/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _KSAN_STATS_H
#define _KSAN_STATS_H

#include <linux/percpu.h>

enum ksan_stat {
#define STAT(name) KSAN_STAT_##name,
#include "base/stats.def"
#undef STAT
	KSAN_NR_STATS
};

struct ksan_stats {
	long values[KSAN_NR_STATS];
};

DECLARE_PER_CPU(struct ksan_stats, ksan_stats);

/* Safe in any context. */
#define ksan_add(name, amount)	this_cpu_add(ksan_stats.values[KSAN_STAT_##name], amount)
#define ksan_count(name)	ksan_add(name, 1)

#define ksan_stat(name)		ksan_stat_sum(KSAN_STAT_##name)

long ksan_stat_sum(enum ksan_stat stat);

#endif
