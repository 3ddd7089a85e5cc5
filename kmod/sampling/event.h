/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _KSAN_EVENT_H
#define _KSAN_EVENT_H

#include "sampling/site.h"
#include "report/finding.h"

#define KSAN_MAX_NEAR_MISSES 4

/* The sites of recent accesses that may have raced with this one. */
struct ksan_near_misses {
	unsigned int count;
	u32 sites[KSAN_MAX_NEAR_MISSES];
	u32 sharer;	/* of any by another context, even a harmless one; or 0 */
};

static inline void ksan_add_near_miss(struct ksan_near_misses *misses, u32 site)
{
	unsigned int i;

	for (i = 0; i < misses->count; i++)
		if (misses->sites[i] == site)
			return;
	if (misses->count < KSAN_MAX_NEAR_MISSES)
		misses->sites[misses->count++] = site;
}

/* An access on its way through the detector. */
struct ksan_event {
	struct ksan_access access;
	unsigned long pc;		/* where its stack starts */
	unsigned long top;		/* what is shown there, if that is not @pc */
	struct ksan_context *context;
	struct ksan_site *site;		/* NULL for a free, and in code that was not rebuilt */
	struct ksan_near_misses misses;
};

/* A call of abi/models.def on its way. */
struct ksan_call {
	const void *object;
	long detail;
	bool trusted;			/* every use of the object is seen */
	unsigned long pc;
	struct ksan_context *context;	/* NULL if the caller has none */
	struct ksan_switch *power;
	const char *name;		/* of the lock, which may be "", else of the function */
	enum ksan_role role;
};

#endif
