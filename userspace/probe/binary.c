// SPDX-License-Identifier: GPL-2.0
/* Looks up sections, symbols and addresses in the file to probe. */

#include "binary.h"
#include "ranges.h"

const struct section *binary_section(const struct binary *binary, const char *name)
{
	for (unsigned int i = 0; i < binary->sections->len; i++) {
		const struct section *section = &g_array_index(binary->sections, struct section, i);

		if (section->name && g_str_equal(section->name, name))
			return section;
	}
	return NULL;
}

const struct section *binary_section_at(const struct binary *binary, uint64_t address)
{
	for (unsigned int i = 0; i < binary->sections->len; i++) {
		const struct section *section = &g_array_index(binary->sections, struct section, i);

		if (section->name && address - section->address < section->size)
			return section;
	}
	return NULL;
}

uint64_t binary_symbol(const struct binary *binary, const char *name)
{
	/* The linker's symbols are global, and those come last. */
	for (unsigned int i = binary->symbols->len; i--;) {
		const struct symbol *symbol = &g_array_index(binary->symbols, struct symbol, i);

		if (g_str_equal(symbol->name, name))
			return symbol->address;
	}
	return 0;
}

const uint8_t *binary_bytes(const struct binary *binary, uint64_t address, uint64_t size)
{
	const struct section *section = binary_section_at(binary, address);

	if (!section || !section->bytes || size > section->size - (address - section->address))
		return NULL;
	return section->bytes + (address - section->address);
}

bool binary_dwarf_offset(const struct binary *binary, uint64_t address, uint32_t *offset)
{
	const struct range *range = ranges_find(binary->dwarf_ranges, address);

	if (range)
		*offset = range->item + (address - range->start);
	return range;
}
