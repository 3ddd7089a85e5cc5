/* SPDX-License-Identifier: GPL-2.0 */
/* Parses the raw format into reports and listings. */
#ifndef KSAN_PARSE_H
#define KSAN_PARSE_H

#include <stdio.h>

#include "listing.h"

#define FORMAT_VERSION 2
#define MAX_ACCESSES 1024
#define MAX_IMAGES 256
#define MAX_LISTED_IMAGES 4096
#define MAX_NOTES 256
#define MAX_FRAMES 1024
#define MAX_PROBLEMS 100
#define MAX_EARLIER_MIB 256
#define MAX_EARLIER_LINES 8000000

/* All that the inputs held, in their order. */
struct input {
	GPtrArray *sessions;	/* struct session, one for each header */
	GPtrArray *reports;	/* struct report; only whole ones */
	GPtrArray *listings;	/* struct listing */
	GPtrArray *comments;	/* interned, each once */
	GPtrArray *problems;	/* "FILE:LINE: cause"; at most MAX_PROBLEMS + 1 a file */
	GHashTable *lost;	/* session id to its latest count, both uint64_t */
	GHashTable *seen_comments;
	void (*on_report)(struct input *input, void *data);	/* after each one, if set */
	void *data;
};

struct input *input_new(void);
void input_free(struct input *input);
void input_parse(struct input *input, FILE *file, const char *name);

/*
 * Parses the rest of an earlier run's file, after @lines_read lines. It keeps no listings or
 * comments, and stops at MAX_EARLIER_MIB or MAX_EARLIER_LINES.
 */
void input_parse_earlier(struct input *input, FILE *file, const char *name, uint64_t lines_read);

uint64_t input_lost(const struct input *input);

#endif
