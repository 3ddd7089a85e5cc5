/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A group is the access sites that may touch the same data: those that name the same member,
 * and those that have met one of them in a near miss. The table is lossy: groups may share
 * an entry, and a full one forgets a site. All but init is safe in any context.
 */
#ifndef _KSAN_SAMPLING_GROUP_H
#define _KSAN_SAMPLING_GROUP_H

#include <linux/types.h>

#define KSAN_GROUP_SITES 31

/**
 * ksan_group_add() - add a site to a group
 * @group: the group
 * @site: the ID of an access's site
 */
void ksan_group_add(u32 group, u32 site);

/**
 * ksan_group_sites() - get a group's sites
 * @group: the group
 *
 * Return: KSAN_GROUP_SITES IDs to read with READ_ONCE(). The first 0 ends them, and any
 * may be stale.
 */
const u32 *ksan_group_sites(u32 group);

/**
 * ksan_group_note_write() - note that one of a group's sites has written
 * @group: the group
 */
void ksan_group_note_write(u32 group);

/* Whether that has happened in the last few seconds. */
bool ksan_group_is_written(u32 group);

int ksan_group_init(void);

#endif
