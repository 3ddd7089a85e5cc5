/* SPDX-License-Identifier: GPL-2.0 */
/* An access on its way through the detectors. */
#ifndef _KSAN_SAMPLING_EVENT_H
#define _KSAN_SAMPLING_EVENT_H

#include "report/finding.h"
#include "sampling/site.h"

#define KSAN_MAX_NEAR_MISSES 4

/**
 * struct ksan_near_misses - the recent accesses by other contexts to the bytes of an event
 * @count: the number of @sites
 * @sites: the site IDs of those that conflict with it, and share no lock
 * @sharer: the site ID of any one of them, even a harmless one; or 0
 */
struct ksan_near_misses {
	unsigned int count;
	u32 sites[KSAN_MAX_NEAR_MISSES];
	u32 sharer;
};

/**
 * ksan_add_near_miss() - add a site, unless it is there or the list is full
 * @misses: the list
 * @site: the site's ID
 */
static inline void ksan_add_near_miss(struct ksan_near_misses *misses, u32 site)
{
	unsigned int i;

	for (i = 0; i < misses->count; i++)
		if (misses->sites[i] == site)
			return;
	if (misses->count < KSAN_MAX_NEAR_MISSES)
		misses->sites[misses->count++] = site;
}

/**
 * struct ksan_event - an access that is being examined
 * @access: the access
 * @pc: the address from which its stack is unwound
 * @shown_pc: the top frame that a report shows, if that is not @pc; else 0
 * @context: the context that makes it, which is busy
 * @site: its site; NULL for a free, and in uninstrumented code
 * @misses: filled in by the detectors
 */
struct ksan_event {
	struct ksan_access access;
	unsigned long pc;
	unsigned long shown_pc;
	struct ksan_context *context;
	struct ksan_access_site *site;
	struct ksan_near_misses misses;
};

#endif
