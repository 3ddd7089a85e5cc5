/* SPDX-License-Identifier: GPL-2.0 */
#ifndef KSAN_RANGES_H
#define KSAN_RANGES_H

#include <stdint.h>

#include <glib.h>

/* A sorted table that says which item holds an address. */
struct range {
	uint64_t start;
	uint64_t end;
	uint64_t item;
};

GArray *ranges_new(void);
void ranges_add(GArray *ranges, uint64_t start, uint64_t end, uint64_t item);
void ranges_sort(GArray *ranges);

/* Only the last range that starts at or below @address is considered. */
const struct range *ranges_find(const GArray *ranges, uint64_t address);

#endif
