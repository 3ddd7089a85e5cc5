/* SPDX-License-Identifier: GPL-2.0 */
#ifndef KSAN_PRINT_H
#define KSAN_PRINT_H

#include "listing.h"

/* All write to standard output. Reports must have been symbolized and merged. */
void print_json(const struct report *report);
void print_text(const struct report *report);
void print_listing_json(const struct listing *listing);
void print_listing_text(const struct listing *listing);
void print_summary(const GPtrArray *reports, uint64_t lost, bool incomplete);

#endif
