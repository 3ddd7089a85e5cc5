/* SPDX-License-Identifier: GPL-2.0 */
/* Tables of address ranges that can be searched by address. */
#ifndef KSAN_RANGES_H
#define KSAN_RANGES_H

#include <stdint.h>

#include <glib.h>

/* One entry of a table: the addresses from @start up to @end belong to @item. */
struct range {
	uint64_t start;
	uint64_t end;
	uint64_t item;
};

/**
 * ranges_new() - make an empty table
 *
 * Return: an array of struct range, for g_array_unref().
 */
GArray *ranges_new(void);

/**
 * ranges_add() - append a range, unless it is empty
 * @ranges: the table
 * @start: the first address
 * @end: the address after the last
 * @item: the caller's value for the range
 */
void ranges_add(GArray *ranges, uint64_t start, uint64_t end, uint64_t item);

/**
 * ranges_sort() - sort a table by start address
 * @ranges: the table
 */
void ranges_sort(GArray *ranges);

/**
 * ranges_find() - find the range that holds an address
 * @ranges: a sorted table
 * @address: the address
 *
 * Only the last range that starts at or below @address is considered.
 *
 * Return: the range, or NULL.
 */
const struct range *ranges_find(const GArray *ranges, uint64_t address);

#endif
