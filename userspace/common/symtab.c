// SPDX-License-Identifier: GPL-2.0
/* Code symbols by address, from an ELF file or from a symbol list. */

#include <string.h>

#include "ranges.h"
#include "symtab.h"

struct symbol {
	const char *name;
	uint64_t start;
	uint64_t end;
	bool sized;
};

struct symtab {
	GArray *symbols;
	GArray *ranges;		/* items index the symbols */
};

struct symtab *symtab_new(void)
{
	struct symtab *symtab = g_new(struct symtab, 1);

	symtab->symbols = g_array_new(FALSE, FALSE, sizeof(struct symbol));
	symtab->ranges = ranges_new();
	return symtab;
}

void symtab_free(struct symtab *symtab)
{
	if (!symtab)
		return;
	g_array_unref(symtab->symbols);
	g_array_unref(symtab->ranges);
	g_free(symtab);
}

void symtab_add(struct symtab *symtab, const char *name, uint64_t start, uint64_t end, bool sized)
{
	struct symbol symbol = { name, start, end, sized };

	g_array_append_val(symtab->symbols, symbol);
}

/* Names that the linker script or module_init() put on another function's address. */
static bool is_marker(const char *name)
{
	static const char * const markers[] = {
		"_text", "_stext", "_sinittext", "init_module", "cleanup_module", NULL
	};

	return g_strv_contains(markers, name) || g_str_has_suffix(name, "_text_start") ||
	       g_str_has_suffix(name, "_text_end");
}

/* Ranks the aliases of an address. The lowest is most likely the name in the source. */
static size_t alias_rank(const struct symbol *symbol)
{
	if (!symbol->name)
		return SIZE_MAX;
	return (size_t)is_marker(symbol->name) << 17 | (size_t)!symbol->sized << 16 |
	       strspn(symbol->name, "_");
}

static int compare_symbols(const void *left, const void *right)
{
	const struct symbol *a = left, *b = right;

	if (a->start != b->start)
		return a->start < b->start ? -1 : 1;
	if (alias_rank(a) != alias_rank(b))
		return alias_rank(a) < alias_rank(b) ? -1 : 1;
	return g_strcmp0(a->name, b->name);
}

void symtab_finish(struct symtab *symtab)
{
	unsigned int count = symtab->symbols->len;
	const struct symbol *all;

	g_array_sort(symtab->symbols, compare_symbols);
	all = (const struct symbol *)symtab->symbols->data;
	for (unsigned int i = 0, next = 0; i < count; i = next) {
		uint64_t end = all[i].end;

		while (next < count && all[next].start == all[i].start)
			next++;
		if (next < count)
			end = MIN(end, all[next].start);
		if (all[i].name && end != UINT64_MAX)
			ranges_add(symtab->ranges, all[i].start, end, i);
	}
}

bool symtab_is_empty(const struct symtab *symtab)
{
	return !symtab->ranges->len;
}

void symtab_describe(const struct symtab *symtab, uint64_t address, struct place *place)
{
	const struct range *range = ranges_find(symtab->ranges, address);
	const struct symbol *symbol;

	if (!range)
		return;
	symbol = &g_array_index(symtab->symbols, struct symbol, range->item);
	place->symbol = g_intern_string(symbol->name);
	place->symbol_offset = address - symbol->start;
}
