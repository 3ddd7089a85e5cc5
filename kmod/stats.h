/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _KSAN_STATS_H
#define _KSAN_STATS_H

#include <linux/percpu.h>

/* The lines of the stats file. Documentation/reference.rst explains each. */
#define KSAN_STATS(X)			\
	X(memory_budget_bytes)		\
	X(memory_fixed_bytes)		\
	X(memory_task_bytes)		\
	X(watched_modules)		\
	X(watched_tasks)		\
	X(sites)			\
	X(site_backoffs)		\
	X(accesses)			\
	X(near_misses)			\
	X(pairs)			\
	X(stalls_steered)		\
	X(stalls_sampled)		\
	X(stall_ns)			\
	X(races_caught)			\
	X(witnesses)			\
	X(races_unordered)		\
	X(origins)			\
	X(depot_bytes)			\
	X(dropped_reports)		\
	X(dropped_suspects)		\
	X(dropped_stacks)		\
	X(dropped_frames)		\
	X(dropped_sites)		\
	X(dropped_contexts)		\
	X(dropped_images)		\
	X(dropped_locks)		\
	X(dropped_pairs)		\
	X(dropped_shadow)		\
	X(dropped_stalls)		\
	X(dropped_watchpoints)		\
	X(dropped_trails)		\
	X(dropped_witnesses)		\
	X(dropped_clock_entries)	\
	X(dropped_sync_objects)		\
	X(dropped_origins)		\
	X(dropped_objects)		\
	X(dropped_causes)

#define KSAN_STAT_FIELD(name) long name;
struct ksan_stats {
	KSAN_STATS(KSAN_STAT_FIELD)
};

DECLARE_PER_CPU(struct ksan_stats, ksan_stats);

/* Safe in any context. */
#define ksan_add(name, amount)	this_cpu_add(ksan_stats.name, amount)
#define ksan_count(name)	ksan_add(name, 1)

#define ksan_stat(name)		ksan_stat_at(offsetof(struct ksan_stats, name))

long ksan_stat_at(size_t offset);

#endif
