/* SPDX-License-Identifier: GPL-2.0 */
/*
 * What has been seen at each site, for coverage, replay and a report's hint about locks.
 * The statistics outlast their module, until the site's slot is used again. Any CPU updates
 * them with no lock, and all but init is safe in any context.
 */
#ifndef _KSAN_SAMPLING_SITE_STATS_H
#define _KSAN_SAMPLING_SITE_STATS_H

#include "sampling/event.h"

#define KSAN_USUAL_LOCKS 2

/**
 * struct ksan_site_stats - the statistics of one site
 * @pc: its address; 0 if it is no ordinary access
 * @generation: the module generation of @pc
 * @runs: how many of its runs were examined
 * @name: the interned name of its data
 * @locks: the interned names of locks that it held each time that it came second
 * @came_second: it has touched bytes that another context had just touched
 * @shared: it has come second, or another site has come second to it
 * @replay_sides: a bit for each side of the current replay that it may be
 */
struct ksan_site_stats {
	unsigned long pc;
	u32 generation;
	u32 runs;
	u32 name;
	u32 locks[KSAN_USUAL_LOCKS];
	bool came_second;
	bool shared;
	u8 replay_sides;
};

/* Returns those in the slot of the site with this ID. */
struct ksan_site_stats *ksan_site_stats_of(u32 site);

static inline unsigned int ksan_replay_sides(u32 site)
{
	return READ_ONCE(ksan_site_stats_of(site)->replay_sides);
}

/**
 * ksan_site_stats_at() - step through the statistics of all slots
 * @index: from 0
 *
 * Return: those of one slot, or NULL after the last.
 */
const struct ksan_site_stats *ksan_site_stats_at(unsigned int index);

/**
 * ksan_site_stats_note() - count a run that is being examined
 * @event: the access, with its near misses filled in
 */
void ksan_site_stats_note(const struct ksan_event *event);

/**
 * ksan_usual_lock() - find the lock that the other users of a race's data hold
 * @finding: the race
 * @count: gets the number of other sites that name the data and have come second
 *
 * Return: the interned name of a lock that all of those held, or 0.
 */
u32 ksan_usual_lock(const struct ksan_finding *finding, unsigned int *count);

int ksan_site_stats_init(void);

#endif
