/* SPDX-License-Identifier: GPL-2.0 */
/* Gives each frame of a report or a listing its function, file and line. */
#ifndef KSAN_SYMBOLIZE_H
#define KSAN_SYMBOLIZE_H

#include "listing.h"
#include "locate.h"

/* Owns the places that it gives to frames. */
struct symbolizer;

/* @kallsyms is the path of the user's symbol list for the reports' one kernel, or NULL. */
struct symbolizer *symbolizer_new(struct locator *locator, const char *kallsyms);
void symbolizer_free(struct symbolizer *symbolizer);

/* For callers that have no use for the kernel's frames, or for messages about them. */
void symbolizer_skip_kernel(struct symbolizer *symbolizer);

/* Removes ksan's own frames from @report, and gives every other one its place. */
void symbolize_report(struct symbolizer *symbolizer, struct report *report);
void symbolize_listing(struct symbolizer *symbolizer, struct listing *listing);

/*
 * Adds the sites that never ran to a coverage listing, unless an earlier one has those of the
 * same build, and then symbolizes every site.
 */
void symbolize_sites(struct symbolizer *symbolizer, struct listing *listing);

#endif
