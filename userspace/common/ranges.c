// SPDX-License-Identifier: GPL-2.0
/* Address ranges, for symbols, compilation units and functions alike. */

#include "ranges.h"

GArray *ranges_new(void)
{
	return g_array_new(FALSE, FALSE, sizeof(struct range));
}

void ranges_add(GArray *ranges, uint64_t start, uint64_t end, uint64_t item)
{
	struct range range = { start, end, item };

	if (start < end)
		g_array_append_val(ranges, range);
}

static int compare_starts(const void *left, const void *right)
{
	const struct range *a = left, *b = right;

	return (a->start > b->start) - (a->start < b->start);
}

void ranges_sort(GArray *ranges)
{
	g_array_sort(ranges, compare_starts);
}

const struct range *ranges_find(const GArray *ranges, uint64_t address)
{
	const struct range *all = (const struct range *)ranges->data;
	unsigned int low = 0, high = ranges->len;

	while (low < high) {
		unsigned int middle = low + (high - low) / 2;

		if (all[middle].start <= address)
			low = middle + 1;
		else
			high = middle;
	}
	return low && address < all[low - 1].end ? &all[low - 1] : NULL;
}
