/* SPDX-License-Identifier: GPL-2.0 */
/*
 * What has been seen of each site, for people. A site's facts outlast its module,
 * until its slot is used again. Safe in any context.
 */
#ifndef _KSAN_FACTS_H
#define _KSAN_FACTS_H

#include "sampling/event.h"

#define KSAN_GUARDS 2

/* Any CPU updates these with no lock. */
struct ksan_facts {
	unsigned long pc;		/* 0 for what is no access */
	u32 era;
	u32 runs;			/* that were judged */
	u32 name;			/* in the store */
	u32 guards[KSAN_GUARDS];	/* the names of locks that it held whenever it followed */
	bool follows;			/* has touched what another context had */
	bool shared;			/* that, or the reverse */
	u8 sides;			/* a bit for each side of the replay that it may be */
};

struct ksan_facts *ksan_facts_of(u32 site);

/* NULL past the last. */
const struct ksan_facts *ksan_facts_at(unsigned int index);

/* Counts @event, whose near misses are known. */
void ksan_facts_note(const struct ksan_event *event);

/*
 * The name of a lock that was held at every other site that names the data of the
 * race @finding and follows another context; or 0. *@count is how many those are.
 */
u32 ksan_facts_guard(const struct ksan_finding *finding, unsigned int *count);

int ksan_facts_init(unsigned int site_mask);

#endif
