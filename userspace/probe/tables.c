// SPDX-License-Identifier: GPL-2.0
/* What the kernel's own tables and sections say about its code. */

#include <string.h>

#include "arch.h"
#include "message.h"
#include "tables.h"

static const struct table_format exceptions = { .section = "__ex_table", .stride = 12 };
static const struct table_format runtime_constants = { .stride = 4 };

static const struct table_format jump_labels = {
	.section = "__jump_table", .bounds = "___jump_table", .stride = 16,
};

static const struct table_format kprobe_blacklist = {
	.section = "_kprobe_blacklist", .bounds = "_kprobe_blacklist", .stride = 8, .absolute = true,
};

static uint64_t pointer_at(const struct section *table, uint64_t at, bool absolute)
{
	uint64_t address;
	int32_t distance;

	if (absolute) {
		memcpy(&address, table->bytes + at, sizeof(address));
		return address;
	}
	memcpy(&distance, table->bytes + at, sizeof(distance));
	return table->address + at + distance;
}

static void read_table(struct map *map, const struct section *table,
		       const struct table_format *format, unsigned int flags)
{
	for (uint64_t at = 0; table->bytes && at + format->stride <= table->size;
	     at += format->stride) {
		uint64_t offset = pointer_at(table, at, format->absolute) - map->binary->text;

		if (flags == BYTE_FORBIDDEN)
			map_set_function(map, offset, flags);
		else
			map_set(map, offset, format->length_at ? table->bytes[at + format->length_at] : 1,
				flags);
	}
}

static struct section between(const struct binary *binary, const char *first, const char *last)
{
	struct section span = { .address = binary_symbol(binary, first) };
	uint64_t end = binary_symbol(binary, last);

	if (span.address && end > span.address) {
		span.size = end - span.address;
		span.bytes = (uint8_t *)binary_bytes(binary, span.address, span.size);
	}
	return span;
}

static void find_table(struct map *map, const struct table_format *format, unsigned int flags)
{
	const struct section *section = binary_section(map->binary, format->section);

	if (section) {
		read_table(map, section, format, flags);
	} else if (format->bounds) {
		g_autofree char *first = g_strconcat("__start", format->bounds, NULL);
		g_autofree char *last = g_strconcat("__stop", format->bounds, NULL);
		struct section span = between(map->binary, first, last);

		read_table(map, &span, format, flags);
	}
}

static bool has_format(const struct binary *binary, const struct section *table,
		       const struct table_format *format)
{
	if (table->size % format->stride)
		return false;
	for (uint64_t at = 0; at < table->size; at += format->stride) {
		const struct section *code = binary_section_at(binary, pointer_at(table, at, false));

		if (!code || !(code->flags & SHF_EXECINSTR))
			return false;
	}
	return true;
}

static bool read_alternatives(struct map *map)
{
	const struct section *table = binary_section(map->binary, ".altinstructions");

	if (!table || !table->bytes)
		return true;
	for (const struct table_format *format = arch_alternative_formats; format->stride; format++) {
		if (has_format(map->binary, table, format)) {
			read_table(map, table, format, BYTE_PATCHED);
			return true;
		}
	}
	complain("%s: its .altinstructions are in an unknown format, so patched code cannot be avoided; use a kernel that ksan supports",
		 map->binary->path);
	return false;
}

static void forbid_kernel_text(struct map *map)
{
	static const char * const kinds[] = {
		"noinstr", "entry", "irqentry", "softirqentry", "cpuidle", "kprobes", "static_call",
	};

	for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
		g_autofree char *first = g_strdup_printf("__%s_text_start", kinds[i]);
		g_autofree char *last = g_strdup_printf("__%s_text_end", kinds[i]);
		struct section span = between(map->binary, first, last);

		map_set(map, span.address - map->binary->text, span.size, BYTE_FORBIDDEN);
	}
}

bool tables_read(struct map *map)
{
	static const char * const ordinary[] = {
		".text", ".text.*", ".sched.text", ".spinlock.text", ".ref.text", NULL
	};
	const struct binary *binary = map->binary;

	find_table(map, &exceptions, BYTE_FAULTS);
	find_table(map, &jump_labels, BYTE_PATCHED);
	find_table(map, &kprobe_blacklist, BYTE_FORBIDDEN);
	for (const struct table_format *format = arch_patch_tables; format->stride; format++)
		find_table(map, format, BYTE_PATCHED);
	for (unsigned int i = 0; i < binary->sections->len; i++) {
		const struct section *section = &g_array_index(binary->sections, struct section, i);

		if (!section->name)
			continue;
		if (g_str_has_prefix(section->name, "runtime_"))
			read_table(map, section, &runtime_constants, BYTE_PATCHED);
		else if (!globs_match(ordinary, section->name))
			map_set(map, section->address - binary->text, section->size, BYTE_FORBIDDEN);
	}
	if (!binary->module)
		forbid_kernel_text(map);
	return read_alternatives(map);
}
