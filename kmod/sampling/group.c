// SPDX-License-Identifier: GPL-2.0

#include <linux/hash.h>

#include "report/access.h"
#include "sampling/group.h"
#include "sampling/sampler.h"
#include "base/memory.h"

/* Longer than a site that writes goes unsampled. */
#define LATELY		(4 * HZ)

/* Lossy: groups may share an entry, and a full one forgets a site to take another. */
struct group {
	u32 written;	/* in jiffies */
	u32 sites[KSAN_GROUP_SITES];
};

static struct group *groups __read_mostly;
static unsigned int group_mask __read_mostly;

static u32 *sites_of(u32 group)
{
	return groups[group & group_mask].sites;
}

void ksan_group_add(u32 group, u32 site)
{
	u32 *sites = sites_of(group);
	unsigned int i;

	for (i = 0; i < KSAN_GROUP_SITES; i++) {
		u32 member = READ_ONCE(sites[i]);

		if (member == site)
			return;
		if (!ksan_site_by_id(member) && cmpxchg(&sites[i], member, site) == member)
			return;
	}
	WRITE_ONCE(sites[hash_32(site + jiffies, 16) % KSAN_GROUP_SITES], site);
}

void ksan_group_open(u32 group, unsigned int type, u32 ticket)
{
	const u32 *sites = sites_of(group);
	unsigned int i;

	for (i = 0; i < KSAN_GROUP_SITES && READ_ONCE(sites[i]); i++) {
		struct ksan_site *site = ksan_site_by_id(READ_ONCE(sites[i]));

		if (site && ksan_can_catch(type, site->type))
			ksan_site_open(site, ticket);
	}
}

unsigned int ksan_group_list(u32 group, u32 members[KSAN_GROUP_SITES])
{
	unsigned int count = 0, i;

	for (i = 0; i < KSAN_GROUP_SITES; i++) {
		members[count] = READ_ONCE(sites_of(group)[i]);
		count += !!ksan_site_by_id(members[count]);
	}
	return count;
}

void ksan_group_note_write(u32 group)
{
	u32 *written = &groups[group & group_mask].written;

	if ((u32)jiffies - READ_ONCE(*written) > LATELY / 4)
		WRITE_ONCE(*written, jiffies);
}

bool ksan_group_is_written(u32 group)
{
	return (u32)jiffies - READ_ONCE(groups[group & group_mask].written) <= LATELY;
}

int ksan_group_init(void)
{
	groups = ksan_memory_table(32, sizeof(*groups), &group_mask);
	return groups ? 0 : -ENOMEM;
}
