/* SPDX-License-Identifier: GPL-2.0 */
#ifndef KSAN_LISTING_H
#define KSAN_LISTING_H

#include "fields.h"
#include "report.h"

struct call {
	uint64_t count;
	struct stack ends;		/* the callee, then the caller */
};

/* A watched access. */
struct site {
	struct frame frame;
	uint64_t runs;
	bool shared;
};

/* What stands under one header outside any report: a history, coverage or a block trace. */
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

/* Each takes the fields of the line of its name. */
void listing_add_thread(struct listing *listing, struct fields *fields);
void listing_add_entry(struct listing *listing, struct fields *fields);
void listing_add_event(struct listing *listing, struct fields *fields);
void listing_add_block(struct listing *listing, struct fields *fields);
void listing_add_call(struct listing *listing, struct fields *fields);
void listing_add_site(struct listing *listing, struct fields *fields);

/* Turns events into frames, by the tables of their sessions. Returns how many have none. */
uint64_t listings_resolve(GPtrArray *listings);

/* These two read fields that the lines of reports have too. */
void parse_thread_fields(struct access *access, struct fields *fields);
struct frame parse_frame_fields(const struct report *holder, struct fields *fields,
				uint64_t address, const char *image_field);

#endif
