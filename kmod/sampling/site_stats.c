// SPDX-License-Identifier: GPL-2.0

#include "sampling/site_stats.h"
#include "sampling/group.h"
#include "base/memory.h"

static struct ksan_facts *table __read_mostly;
static unsigned int mask __read_mostly;

struct ksan_facts *ksan_facts_of(u32 site)
{
	return &table[site & mask];
}

const struct ksan_facts *ksan_facts_at(unsigned int index)
{
	return index <= mask ? &table[index] : NULL;
}

static bool holds_named(const struct ksan_locks *held, u32 name)
{
	unsigned int i;

	for (i = 0; i < held->count; i++)
		if (held->uses[i].name == name)
			return true;
	return false;
}

static void note_guards(struct ksan_facts *facts, const struct ksan_locks *held)
{
	const bool first = !READ_ONCE(facts->follows);
	unsigned int i;

	for (i = 0; i < KSAN_GUARDS; i++) {
		if (first && i < held->count)
			WRITE_ONCE(facts->guards[i], held->uses[held->count - 1 - i].name);
		else if (!holds_named(held, READ_ONCE(facts->guards[i])))
			WRITE_ONCE(facts->guards[i], 0);
	}
	WRITE_ONCE(facts->follows, true);
}

void ksan_facts_note(const struct ksan_event *event)
{
	struct ksan_facts *facts = ksan_facts_of(event->site->id);
	const u32 other = event->misses.sharer;

	WRITE_ONCE(facts->runs, READ_ONCE(facts->runs) + 1);
	if (!other)
		return;

	note_guards(facts, &event->context->locks);
	WRITE_ONCE(facts->shared, true);
	if (ksan_site_by_id(other))
		WRITE_ONCE(ksan_facts_of(other)->shared, true);
}

static bool has_guard(const struct ksan_facts *facts, u32 name)
{
	unsigned int i;

	for (i = 0; i < KSAN_GUARDS; i++)
		if (READ_ONCE(facts->guards[i]) == name)
			return true;
	return false;
}

u32 ksan_facts_guard(const struct ksan_finding *finding, unsigned int *count)
{
	const struct ksan_access *a = &finding->sides[0].access, *b = &finding->sides[1].access;
	const struct ksan_site *site = ksan_site_by_id(a->site);
	u32 guards[KSAN_GUARDS] = {}, members[KSAN_GROUP_SITES];
	unsigned int nr_members = site && a->name ? ksan_group_list(site->group, members) : 0, i, j;

	/* A full group may have forgotten a site that held none. */
	*count = 0;
	for (i = 0; i < nr_members && nr_members < KSAN_GROUP_SITES; i++) {
		const struct ksan_facts *facts = ksan_facts_of(members[i]);

		if (members[i] == a->site || members[i] == b->site || !READ_ONCE(facts->follows) ||
		    (facts->name != a->name && facts->name != b->name))
			continue;

		for (j = 0; j < KSAN_GUARDS; j++) {
			if (!*count)
				guards[j] = READ_ONCE(facts->guards[j]);
			else if (!has_guard(facts, guards[j]))
				guards[j] = 0;
		}
		++*count;
	}
	return guards[0] ?: guards[1];
}

int ksan_facts_init(unsigned int site_mask)
{
	mask = site_mask;
	table = ksan_memory_take(mask + 1, sizeof(*table));
	return table ? 0 : -ENOMEM;
}
