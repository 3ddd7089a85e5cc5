/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _KSAN_ROTATION_H
#define _KSAN_ROTATION_H

#include <linux/list.h>

#include "abi/probe_list.h"

struct ksan_site_set {
	const struct ksan_list_site *sites;
	unsigned int count;
	unsigned long text;

	/* The rotation's own. */
	struct list_head node;
	unsigned int next, stride;
	unsigned int untried;		/* sites left in this pass over them */
};

/* These may sleep. When the second returns, no probe is on any site of @set. */
void ksan_rotation_add(struct ksan_site_set *set);
void ksan_rotation_remove(struct ksan_site_set *set);

int ksan_rotation_init(void);
void ksan_rotation_exit(void);

#endif
