// SPDX-License-Identifier: GPL-2.0
/* CPUs share the shadow with no lock, since a torn cell wastes a stall at worst. */

#include <linux/jiffies.h>

#include "base/stats.h"
#include "lib/table.h"
#include "report/access.h"
#include "watchpoint/shadow.h"

#define GRANULE		8

/* Of a longer access, a random stretch of this many granules is looked at. */
#define MAX_GRANULES	64

/* An access counts as recent for longer than the hottest site backs off. */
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

struct set {
	struct cell ways[4];
};

static KSAN_TABLE(struct set) shadow __read_mostly;

static bool is_near_miss(const struct cell *old, const struct cell *new)
{
	return ksan_conflict(old->type, new->type) &&
	       !ksan_locksets_exclude(&old->locks, &new->locks);
}

static void compare(const struct cell *old, const struct cell *new, struct ksan_near_misses *misses)
{
	misses->sharer = old->site;
	if (is_near_miss(old, new))
		ksan_add_near_miss(misses, old->site);
}

static void visit_granule(struct set *set, const struct cell *new, u32 random,
			  struct ksan_near_misses *misses)
{
	struct cell *cell, *own = NULL, *stale = NULL;

	ksan_for_each_way(cell, set) {
		if (!cell->bytes || (u16)(new->time - cell->time) > RECENT)
			stale = cell;
		else if (cell->tag != new->tag)
			continue;
		else if (cell->context != new->context && (cell->bytes & new->bytes))
			compare(cell, new, misses);
		else if (cell->context == new->context && cell->type == new->type &&
			 cell->bytes == new->bytes)
			own = cell;
	}

	/* A reordered store is in the shadow already, from its first site. */
	if (ksan_is_reordered(new->type))
		return;

	cell = own ?: stale;
	if (!cell) {
		cell = ksan_set_any(set, random);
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
		visit_granule(ksan_table_set(&shadow, ksan_near_index(granule, 0)), &new,
			      random >> 16, misses);
	}
}

int ksan_shadow_init(void)
{
	return ksan_table_init(&shadow, 4, SIZE_MAX);
}
