// SPDX-License-Identifier: GPL-2.0

#include <linux/hash.h>
#include <linux/jiffies.h>

#include "base/memory.h"
#include "sampling/group.h"
#include "sampling/site.h"

/* A write counts as recent for longer than a site that writes goes unsampled. */
#define RECENT		(4 * HZ)

struct group {
	u32 written;	/* in jiffies */
	u32 sites[KSAN_GROUP_SITES];
};

static struct group *groups __read_mostly;
static unsigned int group_mask __read_mostly;

const u32 *ksan_group_sites(u32 group)
{
	return groups[group & group_mask].sites;
}

void ksan_group_add(u32 group, u32 site)
{
	u32 *sites = groups[group & group_mask].sites;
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

void ksan_group_note_write(u32 group)
{
	u32 *written = &groups[group & group_mask].written;

	if ((u32)jiffies - READ_ONCE(*written) > RECENT / 4)
		WRITE_ONCE(*written, jiffies);
}

bool ksan_group_is_written(u32 group)
{
	return (u32)jiffies - READ_ONCE(groups[group & group_mask].written) <= RECENT;
}

int ksan_group_init(void)
{
	groups = ksan_memory_table(32, sizeof(*groups), &group_mask);
	return groups ? 0 : -ENOMEM;
}
