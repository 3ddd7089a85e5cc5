/* SPDX-License-Identifier: GPL-2.0 */
/* The rotation moves a fixed number of kprobes over the sites of all lists. */
#ifndef _KSAN_ROTATION_H
#define _KSAN_ROTATION_H

#include <linux/list.h>

#include "abi/probe_list.h"

/* The sites of one list, whose offsets are from @text. */
struct ksan_site_set {
	const struct ksan_list_site *sites;
	unsigned int count;
	unsigned long text;

	/* Only rotation.c uses the rest. */
	struct list_head node;
	unsigned int next, stride;
	unsigned int untried;		/* sites left in this pass over them */
};

/* Starts to probe the sites of @set. May sleep. */
void ksan_rotation_add(struct ksan_site_set *set);

/* Stops that, and waits until none of its probes is left. */
void ksan_rotation_remove(struct ksan_site_set *set);

int ksan_rotation_init(void);
void ksan_rotation_exit(void);

#endif
