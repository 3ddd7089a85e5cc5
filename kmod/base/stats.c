// SPDX-License-Identifier: GPL-2.0
/* Counters, kept for each CPU so that counting shares no cache line. */

#include <linux/cpumask.h>

#include "base/stats.h"

DEFINE_PER_CPU(struct ksan_stats, ksan_stats);

long ksan_stat_sum(enum ksan_stat stat)
{
	long sum = 0;
	int cpu;

	for_each_possible_cpu(cpu)
		sum += READ_ONCE(per_cpu(ksan_stats, cpu).values[stat]);
	return sum;
}
