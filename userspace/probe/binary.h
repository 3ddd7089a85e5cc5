/* SPDX-License-Identifier: GPL-2.0 */
/* The file to probe, with look-ups of its sections, symbols and addresses. */
#ifndef KSAN_BINARY_H
#define KSAN_BINARY_H

#include "object.h"

struct section {
	const char *name;	/* NULL if it is not loaded */
	uint64_t address;
	uint64_t size;
	uint64_t flags;
	uint8_t *bytes;		/* NULL if the file has none */
};

struct symbol {
	const char *name;
	uint64_t address;
	uint64_t size;
	unsigned int type;
};

/* A kernel, or a module that has been linked at a made-up address to look like one. */
struct binary {
	const char *path;
	const char *build_id;
	const char *module;	/* its name; NULL for a kernel */
	const char *depends;	/* the modules that it needs, with commas between; or NULL */
	const char *release;
	Dwarf *dwarf;
	uint64_t text;		/* the address of offset 0 */
	uint32_t text_size;
	GArray *sections;
	GArray *symbols;
	GArray *relocated;	/* ranges of the text's offsets, for a module */

	struct object *object;
	struct locator *locator;
	GArray *dwarf_ranges;	/* of DWARF's addresses; items are offsets */
};

const struct section *binary_section(const struct binary *binary, const char *name);
const struct section *binary_section_at(const struct binary *binary, uint64_t address);

/* The address of a symbol, or 0. */
uint64_t binary_symbol(const struct binary *binary, const char *name);

/* NULL unless the file has all @size bytes. */
const uint8_t *binary_bytes(const struct binary *binary, uint64_t address, uint64_t size);

/* Whether an address that DWARF gives is in the text. */
bool binary_dwarf_offset(const struct binary *binary, uint64_t address, uint32_t *offset);

#endif
