/* SPDX-License-Identifier: GPL-2.0 */
/* When sites are on. All but exit is safe in any context. */
#ifndef _KSAN_SAMPLER_H
#define _KSAN_SAMPLER_H

#include "sampling/site.h"

/* Makes @site cold. */
void ksan_sampler_start(struct ksan_site *site);

/*
 * Counts a run of a site that is on. Once its quota is used up, returns false,
 * and switches it off unless it is @needed by a watchpoint.
 */
bool ksan_sample(struct ksan_site *site, bool needed);

/* A run of @site, from @start to @end by sched_clock(), is paid for by waking sites later. */
void ksan_sampler_charge(const struct ksan_site *site, u64 start, u64 end);

/* Switches the site on for as long as the watchpoint of @ticket is armed. */
void ksan_site_open(struct ksan_site *site, u32 ticket);

void ksan_gate_open(struct ksan_site *gate);

/* Brings the site back soon, the sooner the lower the @rank of its last stall. */
void ksan_site_turn_up(struct ksan_site *site, unsigned int rank);

void ksan_sampler_exit(void);

#endif
