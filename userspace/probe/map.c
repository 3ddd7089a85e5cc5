// SPDX-License-Identifier: GPL-2.0
/* Builds and searches the map of an image's functions and per-byte flags. */

#include "map.h"
#include "ranges.h"

static int compare_functions(const void *left, const void *right)
{
	const struct function *a = left, *b = right;

	if (a->start != b->start)
		return a->start < b->start ? -1 : 1;
	return (a->end < b->end) - (a->end > b->end);
}

static void add_function(struct map *map, const struct symbol *symbol, struct patterns *patterns)
{
	uint64_t offset = symbol->address - map->binary->text;
	struct function function = {
		.name = symbol->name, .start = offset, .end = offset + symbol->size
	};

	if ((symbol->type != STT_FUNC && symbol->type != STT_NOTYPE) || !symbol->size ||
	    offset >= map->binary->text_size || symbol->size > map->binary->text_size - offset ||
	    g_str_has_prefix(symbol->name, "__pfx_"))
		return;
	if (patterns_match_function(patterns, symbol->name))
		map_set(map, offset, symbol->size, BYTE_SELECTED);
	g_array_append_val(map->functions, function);
}

static void drop_aliases(GArray *functions)
{
	struct function *all = (struct function *)functions->data;
	unsigned int kept = 0;

	g_array_sort(functions, compare_functions);
	for (unsigned int i = 0; i < functions->len; i++) {
		if (kept && all[i].start < all[kept - 1].end) {
			all[kept - 1].aliased = true;
			continue;
		}
		all[kept] = all[i];
		all[kept].whole = &all[kept];
		kept++;
	}
	g_array_set_size(functions, kept);
}

struct map *map_new(const struct binary *binary, struct patterns *patterns)
{
	struct map *map = g_new(struct map, 1);

	map->binary = binary;
	map->bytes = g_new0(uint16_t, binary->text_size);
	map->functions = g_array_new(FALSE, FALSE, sizeof(struct function));
	map->volatile_data = ranges_new();
	map->foreign = g_hash_table_new(g_str_hash, g_str_equal);
	for (unsigned int i = 0; i < binary->symbols->len; i++)
		add_function(map, &g_array_index(binary->symbols, struct symbol, i), patterns);
	drop_aliases(map->functions);
	for (unsigned int i = 0; i < binary->relocated->len; i++) {
		const struct range *range = &g_array_index(binary->relocated, struct range, i);

		map_set(map, range->start, range->end - range->start, BYTE_RELOCATED);
	}
	return map;
}

void map_free(struct map *map)
{
	for (unsigned int i = 0; i < map->functions->len; i++) {
		GArray *ranges = g_array_index(map->functions, struct function, i).volatile_at;

		if (ranges)
			g_array_unref(ranges);
	}
	g_hash_table_unref(map->foreign);
	g_array_unref(map->volatile_data);
	g_array_unref(map->functions);
	g_free(map->bytes);
	g_free(map);
}

void map_set(struct map *map, uint64_t offset, uint64_t size, unsigned int flags)
{
	if (!flags || offset >= map->binary->text_size)
		return;
	size = MIN(size, map->binary->text_size - offset);
	for (uint64_t i = 0; i < size; i++)
		map->bytes[offset + i] |= flags;
}

void map_set_function(struct map *map, uint64_t offset, unsigned int flags)
{
	struct function *function = flags ? map_function(map, offset) : NULL;

	if (function)
		function->flags |= flags;
}

struct function *map_function(const struct map *map, uint64_t offset)
{
	const struct function *all = (const struct function *)map->functions->data;
	unsigned int low = 0, high = map->functions->len;

	while (low < high) {
		unsigned int middle = low + (high - low) / 2;

		if (all[middle].start <= offset)
			low = middle + 1;
		else
			high = middle;
	}
	return low && offset < all[low - 1].end ? all[low - 1].whole : NULL;
}
