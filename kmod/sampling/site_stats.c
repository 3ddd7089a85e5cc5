// SPDX-License-Identifier: GPL-2.0

#include "base/memory.h"
#include "sampling/group.h"
#include "sampling/site_stats.h"

static struct ksan_site_stats *table __read_mostly;

struct ksan_site_stats *ksan_site_stats_of(u32 site)
{
	return &table[site & ksan_site_mask];
}

const struct ksan_site_stats *ksan_site_stats_at(unsigned int index)
{
	return index <= ksan_site_mask ? &table[index] : NULL;
}

static bool holds_named(const struct ksan_held_locks *held, u32 name)
{
	unsigned int i;

	for (i = 0; i < held->count; i++)
		if (held->uses[i].name == name)
			return true;
	return false;
}

static void note_locks(struct ksan_site_stats *stats, const struct ksan_held_locks *held)
{
	const bool first = !READ_ONCE(stats->came_second);
	unsigned int i;

	for (i = 0; i < KSAN_USUAL_LOCKS; i++) {
		if (first && i < held->count)
			WRITE_ONCE(stats->locks[i], held->uses[held->count - 1 - i].name);
		else if (!holds_named(held, READ_ONCE(stats->locks[i])))
			WRITE_ONCE(stats->locks[i], 0);
	}
	WRITE_ONCE(stats->came_second, true);
}

void ksan_site_stats_note(const struct ksan_event *event)
{
	struct ksan_site_stats *stats = ksan_site_stats_of(event->site->base.id);
	const u32 other = event->misses.sharer;

	WRITE_ONCE(stats->runs, READ_ONCE(stats->runs) + 1);
	if (!other)
		return;

	note_locks(stats, &event->context->locks);
	WRITE_ONCE(stats->shared, true);
	if (ksan_site_by_id(other))
		WRITE_ONCE(ksan_site_stats_of(other)->shared, true);
}

static bool has_lock(const struct ksan_site_stats *stats, u32 name)
{
	unsigned int i;

	for (i = 0; i < KSAN_USUAL_LOCKS; i++)
		if (READ_ONCE(stats->locks[i]) == name)
			return true;
	return false;
}

/* Copies the IDs of a group's live sites, and returns their number. */
static unsigned int list_group(u32 group, u32 members[KSAN_GROUP_SITES])
{
	const u32 *sites = ksan_group_sites(group);
	unsigned int count = 0, i;

	for (i = 0; i < KSAN_GROUP_SITES; i++) {
		members[count] = READ_ONCE(sites[i]);
		count += !!ksan_site_by_id(members[count]);
	}
	return count;
}

u32 ksan_usual_lock(const struct ksan_finding *finding, unsigned int *count)
{
	const struct ksan_access *a = &finding->sides[0].access, *b = &finding->sides[1].access;
	const struct ksan_site *site = ksan_site_by_id(a->site);
	u32 locks[KSAN_USUAL_LOCKS] = {}, members[KSAN_GROUP_SITES];
	unsigned int nr_members = site && a->name ? list_group(site->group, members) : 0, i, j;

	/* A full group gives no hint, since it may have forgotten a site that held no lock. */
	*count = 0;
	for (i = 0; i < nr_members && nr_members < KSAN_GROUP_SITES; i++) {
		const struct ksan_site_stats *stats = ksan_site_stats_of(members[i]);

		if (members[i] == a->site || members[i] == b->site || !READ_ONCE(stats->came_second) ||
		    (stats->name != a->name && stats->name != b->name))
			continue;

		for (j = 0; j < KSAN_USUAL_LOCKS; j++) {
			if (!*count)
				locks[j] = READ_ONCE(stats->locks[j]);
			else if (!has_lock(stats, locks[j]))
				locks[j] = 0;
		}
		++*count;
	}
	return locks[0] ?: locks[1];
}

int ksan_site_stats_init(void)
{
	table = ksan_memory_take(ksan_site_mask + 1, sizeof(*table));
	return table ? 0 : -ENOMEM;
}
