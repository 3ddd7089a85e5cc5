/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Sites that may touch the same data: those that name the same member, and those
 * that met in a near miss. A stall switches its site's group on, since a site
 * that is off would pass the watchpoint by.
 */
#ifndef _KSAN_GROUP_H
#define _KSAN_GROUP_H

#include <linux/types.h>

#define KSAN_GROUP_SITES 31

void ksan_group_add(u32 group, u32 site);

/* Returns their number. */
unsigned int ksan_group_list(u32 group, u32 members[KSAN_GROUP_SITES]);

/* Opens the sites that an access of @type can catch. */
void ksan_group_open(u32 group, unsigned int type, u32 ticket);

/* Whether one of its sites has lately been seen to write. */
void ksan_group_note_write(u32 group);
bool ksan_group_is_written(u32 group);

int ksan_group_init(void);

#endif
