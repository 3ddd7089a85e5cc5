/* SPDX-License-Identifier: GPL-2.0 */
/* Looking for one race alone. All but start and status are safe in any context. */
#ifndef _KSAN_REPLAY_H
#define _KSAN_REPLAY_H

#include <linux/buildid.h>

#include "sampling/site_stats.h"

#define KSAN_REPLAY_SIDES	2
#define KSAN_REPLAY_PLACES	2048

/* The sites at these places that write or don't, and that name this data. */
struct ksan_replay_side {
	char build_id[2 * BUILD_ID_SIZE_MAX + 1];
	char name[KSAN_NAME_SIZE];
	bool write;
	unsigned int nr_places;
	struct ksan_replay_place {
		u32 offset;	/* of the return address, in its part of the module */
		bool init;
	} places[KSAN_REPLAY_PLACES];
};

struct ksan_plan {
	struct ksan_replay_side sides[KSAN_REPLAY_SIDES];
};

struct ksan_replay_status {
	bool on;
	u64 runs[KSAN_REPLAY_SIDES];
	u64 meetings;		/* one side ran on bytes that the other had, in another context */
	u64 elapsed_ms;
	s64 reproduced_ms;	/* -1 if it has not been */
};

extern struct ksan_plan __rcu *ksan_plan;

static inline bool ksan_is_replaying(void)
{
	return rcu_access_pointer(ksan_plan);
}

static inline bool ksan_is_replayed(const struct ksan_site *site)
{
	return READ_ONCE(ksan_facts_of(site->id)->sides);
}

/* Takes over @plan, from kvmalloc(). NULL ends the replay. */
void ksan_replay_start(struct ksan_plan *plan);
struct ksan_replay_status ksan_replay_status(void);

/* Notes whether a new @site is one of the plan's. */
void ksan_replay_match(const struct ksan_site *site);

/* @event, at one of those, is about to be made, whether or not it is annotated. */
void ksan_replay_count(const struct ksan_event *event);

/* 0 if it is the turn of the side of @site to stall. ksan_replay_stalled() passes it on. */
unsigned int ksan_replay_rank(const struct ksan_site *site);
void ksan_replay_stalled(const struct ksan_site *site);

/* A race between these two has been proven. */
void ksan_replay_proven(u32 site, u32 other);

int ksan_replay_init(void);
void ksan_replay_exit(void);

#endif
