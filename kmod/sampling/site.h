/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _KSAN_SITE_H
#define _KSAN_SITE_H

#include <linux/cache.h>
#include <linux/llist.h>
#include <linux/module.h>

#include "watchpoint/stall.h"

/* The part of a site or a gate that lives in the watched module, which tests @off inline. */
struct ksan_switch {
	u8 off;
	u32 id;		/* 0 until the site first runs */
	u32 name;	/* in the store, from then on */
};

enum ksan_role { KSAN_ROLE_CALL, KSAN_ROLE_ACCESS, KSAN_ROLE_LOCK, KSAN_ROLE_GATE };

/*
 * One access or call in watched code, or a gate: the switch of a whole function or loop,
 * which runs a copy that has no sites while it is off. Any CPU updates the
 * counters with no lock, since they only steer the sampling.
 */
struct ksan_site {
	struct ksan_switch __rcu *power;	/* NULL if the slot is free */
	struct llist_node asleep;
	u32 id;			/* never 0, and not reused */
	u32 group;
	u32 runs;		/* that ksan saw */
	u32 ticket;		/* the site stays on while this watchpoint is armed */
	u32 gate;		/* its ID, or 0 */
	u32 woken;		/* in jiffies; for a gate, until when it is held open */
	union {
		struct ksan_tries tries;	/* its stalls that no near miss prompted */
		atomic_t sleepers;	/* of a gate: hot sites, each of which will open it again */
	};
	s16 quota;		/* runs until it backs off */
	u16 trails;		/* stacks taken here in case they are needed */
	u16 last_run;		/* in jiffies */
	u8 streak;		/* runs in quick succession */
	u8 type;
	u8 heat;		/* log2 of the ticks that it sleeps */
	u8 queued;		/* on the wheel */
	u8 role;
	bool shuts;		/* it is one of its gate's sleepers */
	bool cold;		/* has never backed off */
	u8 traps;		/* stalls to come that use the debug registers */
	bool changed;		/* its value has, with no writer seen */
	bool suspect;		/* has been in a near miss */
} ____cacheline_aligned;

/* All of these but the last three are safe in any context. */

/* What watched code tells of a site. */
struct ksan_place {
	struct ksan_switch *power;
	struct ksan_switch *gate;	/* may be NULL */
	unsigned long pc;
	const char *name;		/* may be NULL */
	enum ksan_role role;
};

/* NULL if the site can't be watched, in which case it is off for good. */
struct ksan_site *ksan_site_get(const struct ksan_place *place, unsigned int type);

/* NULL if the site's module is gone. */
struct ksan_site *ksan_site_by_id(u32 id);

void ksan_sites_visit(void (*visit)(struct ksan_site *site));
void ksan_sites_forget(const struct module *mod);
int ksan_site_init(void);

#endif
