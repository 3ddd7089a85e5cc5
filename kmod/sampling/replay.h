/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A replay looks for one known race alone: its sites are always sampled, and no others.
 * All but start, init and exit are safe in any context.
 */
#ifndef _KSAN_SAMPLING_REPLAY_H
#define _KSAN_SAMPLING_REPLAY_H

#include <linux/buildid.h>

#include "sampling/event.h"

#define KSAN_REPLAY_SIDES	2
#define KSAN_REPLAY_PLACES	2048

/**
 * struct ksan_replay_side - the sites that may be one side of the race
 * @build_id: of their module, in hex
 * @name: of the data that they touch
 * @write: whether they write
 * @nr_places: the number of @places
 * @places: each one's return address, as an offset into the module's core or init text
 */
struct ksan_replay_side {
	char build_id[2 * BUILD_ID_SIZE_MAX + 1];
	char name[KSAN_NAME_SIZE];
	bool write;
	unsigned int nr_places;
	struct ksan_replay_place {
		u32 offset;
		bool init;
	} places[KSAN_REPLAY_PLACES];
};

/* The race to replay, as ksan-replay writes it to the "replay" file. */
struct ksan_plan {
	struct ksan_replay_side sides[KSAN_REPLAY_SIDES];
};

/**
 * struct ksan_replay_status - how far a replay has come
 * @on: there is one
 * @runs: how often each side has run
 * @meetings: how often a side ran on bytes that the other had touched, in another context
 * @elapsed_ms: since it started
 * @reproduced_ms: from its start until the race was proven, or -1
 */
struct ksan_replay_status {
	bool on;
	u64 runs[KSAN_REPLAY_SIDES];
	u64 meetings;
	u64 elapsed_ms;
	s64 reproduced_ms;
};

/**
 * ksan_replay_start() - end the current replay, and start another
 * @plan: from kvmalloc(), and freed when the replay ends; or NULL to start none
 *
 * Context: May sleep.
 */
void ksan_replay_start(struct ksan_plan *plan);

/**
 * ksan_replay_status() - ask how far the replay has come
 *
 * Return: its figures so far.
 */
struct ksan_replay_status ksan_replay_status(void);

/* Notes in the statistics of @site which sides of the plan it may be. */
void ksan_replay_match(const struct ksan_site *site);

/**
 * ksan_replay_count() - count a run of one of the replay's sites, even an annotated one
 * @event: the access
 */
void ksan_replay_count(const struct ksan_event *event);

/**
 * ksan_replay_rank() - alternate stalls, so that the hotter side cannot use the whole budget
 * @site: the ID of a site of the replay
 *
 * Return: the rank for a stall there, which is 0 if it is that side's turn.
 */
unsigned int ksan_replay_rank(u32 site);

/**
 * ksan_replay_stalled() - pass the turn to the other side
 * @site: the ID of the site that has stalled
 */
void ksan_replay_stalled(u32 site);

/**
 * ksan_replay_proven() - note a proven race, which may be the one that is replayed
 * @site: the ID of one of its sites
 * @other: the ID of the other
 */
void ksan_replay_proven(u32 site, u32 other);

int ksan_replay_init(void);
void ksan_replay_exit(void);

#endif
