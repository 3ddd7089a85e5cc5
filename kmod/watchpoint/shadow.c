// SPDX-License-Identifier: GPL-2.0
/*
 * A fixed-size, tagged and lossy memory of recent accesses. It only says where
 * to stall, so CPUs share it with no lock: a torn cell wastes a stall at worst.
 */

#include <linux/hash.h>
#include <linux/jiffies.h>

#include "report/access.h"
#include "watchpoint/shadow.h"
#include "base/memory.h"
#include "base/stats.h"

#define GRANULE		8
#define WAYS		4

/* Of a longer access, a random stretch of this many granules is looked at. */
#define MAX_GRANULES	64

/* Longer than the hottest site sleeps. */
#define RECENT		HZ

struct cell {
	u32 tag;
	u32 site;
	u32 context;
	u16 time;	/* in jiffies */
	u8 bytes;	/* a bit for each byte of the granule */
	u8 type;
	struct ksan_lockset locks;
};

struct bucket {
	struct cell cells[WAYS];
};

static struct bucket *buckets __read_mostly;
static unsigned int bucket_mask __read_mostly;

/* Neighbours in memory are neighbours here, which spares the TLB. */
static struct bucket *bucket_of(unsigned long granule)
{
	return &buckets[(hash_long(granule / MAX_GRANULES, 32) + granule) & bucket_mask];
}

static bool is_near_miss(const struct cell *old, const struct cell *new)
{
	return ksan_conflict(old->type, new->type) &&
	       !ksan_locksets_exclude(&old->locks, &new->locks);
}

static void meet(const struct cell *old, const struct cell *new, struct ksan_near_misses *misses)
{
	misses->sharer = old->site;
	if (is_near_miss(old, new))
		ksan_add_near_miss(misses, old->site);
}

static void visit_granule(struct bucket *bucket, const struct cell *new, u32 random,
			  struct ksan_near_misses *misses)
{
	struct cell *cell, *own = NULL, *stale = NULL;

	for (cell = bucket->cells; cell < bucket->cells + WAYS; cell++) {
		if (!cell->bytes || (u16)(new->time - cell->time) > RECENT)
			stale = cell;
		else if (cell->tag != new->tag)
			continue;
		else if (cell->context != new->context && (cell->bytes & new->bytes))
			meet(cell, new, misses);
		else if (cell->context == new->context && cell->type == new->type &&
			 cell->bytes == new->bytes)
			own = cell;
	}

	/* Its first site stands for it. */
	if (ksan_is_reordered(new->type))
		return;

	cell = own ?: stale;
	if (!cell) {
		cell = &bucket->cells[random % WAYS];
		ksan_count(dropped_shadow);
	}
	*cell = *new;
}

void ksan_shadow_visit(struct ksan_context *context, const struct ksan_access *access,
		       struct ksan_near_misses *misses)
{
	const unsigned long first = access->address, last = first + access->size - 1;
	unsigned long granule = first / GRANULE, end = last / GRANULE + 1;
	u32 random = ksan_random(context);
	struct cell new = {
		.site = access->site,
		.context = context->id,
		.time = jiffies,
		.type = access->type,
		.locks = ksan_lockset_of(&context->locks),
	};

	if (end - granule > MAX_GRANULES) {
		granule += random % DIV_ROUND_UP(end - granule, MAX_GRANULES) * MAX_GRANULES;
		end = min(end, granule + MAX_GRANULES);
	}

	misses->count = 0;
	misses->sharer = 0;
	for (; granule < end; granule++) {
		unsigned long base = granule * GRANULE;

		new.tag = granule;
		new.bytes = GENMASK(min(last - base, GRANULE - 1UL), max(first, base) - base);
		visit_granule(bucket_of(granule), &new, random >> 16, misses);
	}
}

int ksan_shadow_init(void)
{
	buckets = ksan_memory_table(4, sizeof(*buckets), &bucket_mask);
	return buckets ? 0 : -ENOMEM;
}
