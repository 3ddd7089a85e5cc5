/* SPDX-License-Identifier: GPL-2.0 */
/* Counts the suspects that each call with no model kept from being proven. */
#ifndef _KSAN_BLAME_H
#define _KSAN_BLAME_H

#include <linux/types.h>

#define KSAN_MAX_BLAMED 1024

struct ksan_blamed {
	u32 name;	/* in the store */
	u32 count;
};

/* Safe in any context. */
void ksan_blame(const char *cause);

/* Fills @list, which has room for KSAN_MAX_BLAMED, the worst first. Returns its length. */
unsigned int ksan_blame_ranking(struct ksan_blamed *list);

#endif
