/* SPDX-License-Identifier: GPL-2.0 */
/* The counters of the stats file. To add one, add a line to stats.def. */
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

/**
 * ksan_add() - add to a counter
 * @name: its name in stats.def
 * @amount: may be negative
 *
 * Context: Any.
 */
#define ksan_add(name, amount)	this_cpu_add(ksan_stats.values[KSAN_STAT_##name], amount)

/* Adds 1 to the counter @name. */
#define ksan_count(name)	ksan_add(name, 1)

/**
 * ksan_stat() - read a counter, by adding up every CPU's part
 * @name: its name in stats.def
 */
#define ksan_stat(name)		ksan_stat_sum(KSAN_STAT_##name)

/**
 * ksan_stat_sum() - ksan_stat() by number
 * @stat: the counter
 *
 * Return: its value.
 */
long ksan_stat_sum(enum ksan_stat stat);

#endif
