/* SPDX-License-Identifier: GPL-2.0 */
/* The sampler decides when each site is enabled. All but exit is safe in any context. */
#ifndef _KSAN_SAMPLING_SAMPLER_H
#define _KSAN_SAMPLING_SAMPLER_H

#include "sampling/site.h"

/* Makes a new @site cold. */
void ksan_sampler_start(struct ksan_site *site);

/**
 * ksan_sample() - count a run of an enabled site, and back the site off once its quota is spent
 * @site: the site
 * @keep_enabled: a watchpoint needs the site, so it must not back off yet
 *
 * Return: whether this run is to be examined.
 */
bool ksan_sample(struct ksan_site *site, bool keep_enabled);

/**
 * ksan_sampler_charge() - pay for examining a run, by enabling sites less often
 * @site: the site
 * @start: sched_clock() before the work
 * @end: sched_clock() after it
 */
void ksan_sampler_charge(const struct ksan_site *site, u64 start, u64 end);

/**
 * ksan_sampler_enable() - enable a site out of its turn, and open its gate
 * @site: the site. It gets no quota, so its next run disables it again unless that is needed.
 */
void ksan_sampler_enable(struct ksan_site *site);

/**
 * ksan_sampler_favour() - shorten a site's back-off, since it may race
 * @site: the site
 * @rank: of its last stall. The lower that is, the sooner the site comes back.
 */
void ksan_sampler_favour(struct ksan_site *site, unsigned int rank);

/* While replay.c has this set, the sites of the replay are always sampled, and no others. */
extern bool ksan_replaying;

/**
 * ksan_is_replaying() - test for a replay
 *
 * Return: whether there is one.
 */
static inline bool ksan_is_replaying(void)
{
	return READ_ONCE(ksan_replaying);
}

/**
 * ksan_sampler_resume() - give sites their turns again, which stop while ksan is off
 *
 * Context: One that may start a timer.
 */
void ksan_sampler_resume(void);

void ksan_sampler_exit(void);

#endif
