/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The table of sites. A site is a place in instrumented code that ksan samples: an access, or
 * a modelled call whose stack it may want. Any CPU updates a site with no lock, since a lost
 * update only changes what is sampled.
 */
#ifndef _KSAN_SAMPLING_SITE_H
#define _KSAN_SAMPLING_SITE_H

#include <linux/cache.h>
#include <linux/llist.h>
#include <linux/module.h>

#include "sampling/site_flag.h"

/**
 * enum ksan_sampling_policy - how much a site is sampled
 * @KSAN_SAMPLE_NORMAL: once hot, it skips most turns unless its group is being written
 * @KSAN_SAMPLE_EVERY_TURN: it never skips one, as it writes or has been in a near miss
 * @KSAN_SAMPLE_LOCK: as normal, but it stays cold for as long as the locks' budget lasts,
 *	since one loop may take all the locks of a cycle
 */
enum ksan_sampling_policy { KSAN_SAMPLE_NORMAL, KSAN_SAMPLE_EVERY_TURN, KSAN_SAMPLE_LOCK };

/**
 * struct ksan_site - the sampler's state for one site
 * @flag: its flag in the module, or NULL if the slot is free
 * @wheel_node: in the timer wheel, while it is backing off
 * @id: never 0, and not reused
 * @group: sites of one group are enabled together; see group.h
 * @runs: how often it has called ksan
 * @gate: the ID of the gate that it is behind, or 0
 * @enabled_at: when it last got a quota, in jiffies
 * @quota: runs until it backs off
 * @stacks: how many speculative stacks it has saved
 * @last_run: in jiffies
 * @streak: how many runs came in quick succession
 * @backoff: log2 of the ticks for which it stays disabled
 * @queued: it is in the wheel
 * @policy: an enum ksan_sampling_policy
 * @closes_gate: its gate counts it as a busy site that is backing off
 * @cold: it has never backed off
 */
struct ksan_site {
	struct ksan_site_flag __rcu *flag;
	struct llist_node wheel_node;
	u32 id;
	u32 group;
	u32 runs;
	u32 gate;
	u32 enabled_at;
	s16 quota;
	u16 stacks;
	u16 last_run;
	u8 streak;
	u8 backoff;
	u8 queued;
	u8 policy;
	bool closes_gate;
	bool cold;
};

/**
 * struct ksan_stall_attempts - the stalls that have been made for one reason
 * @count: how many
 * @due: when the next may be made, in jiffies
 */
struct ksan_stall_attempts {
	u32 count;
	u32 due;
};

/**
 * struct ksan_access_site - the site of an access, with what the watchpoint detector keeps of it
 * @base: the sampler's state
 * @watch_id: the site stays enabled while this watchpoint is armed
 * @attempts: its stalls that no near miss prompted
 * @type: KSAN_ACCESS_*
 * @debugreg_stalls: how many of its next stalls use the debug registers
 * @saw_change: its value has changed during a stall, with no writer seen
 * @near_missed: it has been in a near miss, or has seen such a change
 */
struct ksan_access_site {
	struct ksan_site base;
	u32 watch_id;
	struct ksan_stall_attempts attempts;
	u8 type;
	u8 debugreg_stalls;
	bool saw_change;
	bool near_missed;
} ____cacheline_aligned;

/* Every slot has room for an access's site. A call's site uses only the base. */
extern struct ksan_access_site *ksan_sites;
extern unsigned int ksan_site_mask;

/**
 * ksan_site_by_id() - look a site up
 * @id: its ID, or 0
 *
 * Return: the site, or NULL if its module is gone.
 */
static inline struct ksan_site *ksan_site_by_id(u32 id)
{
	struct ksan_site *site = &ksan_sites[id & ksan_site_mask].base;

	return id && READ_ONCE(site->id) == id ? site : NULL;
}

/**
 * ksan_access_site_by_id() - look the site of an access up
 * @id: the site of a struct ksan_access, or 0
 *
 * Return: the site; NULL if its module is gone, or @id is from ksan_site_id_of_pc().
 */
static inline struct ksan_access_site *ksan_access_site_by_id(u32 id)
{
	struct ksan_site *site = ksan_site_by_id(id);

	return site ? container_of(site, struct ksan_access_site, base) : NULL;
}

/* Takes a slot, and gives it an ID. Returns NULL if the table is full. */
struct ksan_site *ksan_site_alloc(void);

/* Binds @flag to a new @site, or frees that if another CPU was first. Returns the flag's ID. */
u32 ksan_site_publish(struct ksan_site *site, struct ksan_site_flag *flag);

/* Calls @visit for each site. May sleep. */
void ksan_sites_visit(void (*visit)(struct ksan_site *site));

/* Frees the sites of @mod. Other CPUs may use its flags until a grace period has passed. */
void ksan_sites_free(const struct module *mod);

int ksan_site_init(void);

#endif
