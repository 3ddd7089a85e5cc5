/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _KSAN_SITE_H
#define _KSAN_SITE_H

#include <linux/cache.h>
#include <linux/llist.h>
#include <linux/module.h>

#include "detect/stall.h"

/* The part of a site that lives in the watched module, which tests @off inline. */
struct ksan_switch {
	u8 off;
	u32 id;		/* 0 until the site first runs */
};

/*
 * One access in watched code. Any CPU updates the counters with no lock, since
 * they only steer the sampling.
 */
struct ksan_site {
	struct ksan_switch __rcu *power;	/* NULL if the slot is free */
	struct llist_node asleep;
	u32 id;			/* never 0, and not reused */
	u32 group;
	u32 runs;		/* that ksan saw */
	u32 ticket;		/* the site stays on while this watchpoint is armed */
	u32 woken;		/* in jiffies */
	int quota;		/* runs until it backs off */
	struct ksan_tries tries;	/* its stalls that no near miss prompted */
	u32 name;		/* of its lock, in the store */
	u16 trails;		/* stacks taken here in case they are needed */
	u8 type;
	u8 heat;		/* log2 of the ticks that it sleeps */
	u8 queued;		/* on the wheel */
	bool cold;		/* has never backed off */
	u8 traps;		/* stalls to come that use the debug registers */
	bool changed;		/* its value has, with no writer seen */
	bool suspect;		/* has been in a near miss */
} ____cacheline_aligned;

/* All of these but the last three are safe in any context. */

/* NULL if the site can't be watched, in which case it is off for good. */
struct ksan_site *ksan_site_get(struct ksan_switch *power, unsigned long pc, unsigned int type);

/* NULL if the site's module is gone. */
struct ksan_site *ksan_site_by_id(u32 id);

/*
 * Counts a run of a site that is on. Once its quota is used up, returns false,
 * and switches it off unless it is @needed by a watchpoint.
 */
bool ksan_site_sample(struct ksan_site *site, bool needed);

/* Switches the site on for as long as the watchpoint of @ticket is armed. */
void ksan_site_open(struct ksan_site *site, u32 ticket);

/* Brings the site back soon, the sooner the lower the @rank of its last stall. */
void ksan_site_turn_up(struct ksan_site *site, unsigned int rank);

void ksan_sites_forget(const struct module *mod);
int ksan_site_init(void);
void ksan_site_exit(void);

#endif
