/* SPDX-License-Identifier: GPL-2.0 */
/* The output formats, which json.c, sarif.c, summary.c and text.c implement. */
#ifndef KSAN_PRINT_H
#define KSAN_PRINT_H

#include <stdio.h>

#include "listing.h"

/* What was left out of the output, for the summary. */
struct left_out {
	unsigned int suppressed;
	unsigned int known;	/* reports that are in the baseline */
	uint64_t lost;
	bool unread;		/* some of the input could not be read */
};

/* All write to standard output. Reports must have been analysed. */
void print_json(const struct report *report);
void print_text(const struct report *report);
void print_groups(const GPtrArray *reports);
void print_listing_json(const struct listing *listing);
void print_listing_text(const struct listing *listing);
void print_summary(const GPtrArray *reports, const struct left_out *left_out);

/* @complete is whether all of the input could be read. */
void write_sarif(FILE *file, const GPtrArray *reports, bool complete);

/*
 * Returns a report's id, kind and sides as print_json() has them, but with only each side's
 * innermost frame. The caller releases it.
 */
struct json_object *report_outline(const struct report *report);

#endif
