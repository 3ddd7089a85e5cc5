/* SPDX-License-Identifier: GPL-2.0 */
/* Listings: the raw files that hold histories, coverage or traces instead of reports. */
#ifndef KSAN_LISTING_H
#define KSAN_LISTING_H

#include "fields.h"
#include "report.h"

struct call {
	uint64_t count;
	struct stack ends;		/* the callee, then the caller */
};

/* An instrumented access in a coverage listing. */
struct site {
	struct frame frame;
	uint64_t runs;
	bool shared;
};

/* The lines under one header that are in no report: a history, coverage or a block trace. */
struct listing {
	struct report *holder;		/* of the images, and of the threads as accesses */
	GPtrArray *events;		/* for each thread, a GArray of its uint32_t events */
	GHashTable *blocks;		/* index to struct frame */
	GPtrArray *calls;		/* struct call */
	GArray *sites;			/* struct site */
};

struct listing *listing_new(const struct session *session);
void listing_free(void *listing);

static inline bool listing_is_trace(const struct listing *listing, unsigned int thread)
{
	return ((const GArray *)listing->events->pdata[thread])->len;
}

/* Each parses the fields of the line with that keyword. */
void listing_add_thread(struct listing *listing, struct fields *fields);
void listing_add_entry(struct listing *listing, struct fields *fields);
void listing_add_event(struct listing *listing, struct fields *fields);
void listing_add_block(struct listing *listing, struct fields *fields);
void listing_add_call(struct listing *listing, struct fields *fields);
void listing_add_site(struct listing *listing, struct fields *fields);

/* Turns events into frames, by the tables of their sessions. Returns how many have none. */
uint64_t listings_resolve(GPtrArray *listings);

/* Parse the thread and frame fields, which listings and reports have in common. */
void parse_thread_fields(struct access *access, struct fields *fields);
struct frame parse_frame_fields(const struct report *holder, struct fields *fields,
				uint64_t address, const char *image_field);

#endif
