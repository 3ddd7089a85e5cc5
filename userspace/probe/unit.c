// SPDX-License-Identifier: GPL-2.0
/* Maps the files, lines and entries of a unit to the code that they describe. */

#include "unit.h"

struct file *unit_file(const struct unit *unit, uint64_t number)
{
	return number < unit->files->len ? unit->files->pdata[number] : NULL;
}

unsigned int unit_line(const struct unit *unit, struct file *file, uint64_t line)
{
	scanner_flag(unit->scanner, file, line);
	return file_line(file, line);
}

bool unit_selects(const struct unit *unit, struct file *file)
{
	if (!file)
		return false;
	if (!file->matched)
		file->selected = patterns_match_path(unit->patterns, file->path);
	file->matched = true;
	return file->selected;
}

void unit_set_code(const struct unit *unit, Dwarf_Die *die, unsigned int flags)
{
	Dwarf_Addr base, start, end;
	uint32_t offset;

	for (ptrdiff_t next = 0; flags && (next = dwarf_ranges(die, next, &base, &start, &end)) > 0;) {
		if (start < end && binary_dwarf_offset(unit->map->binary, start, &offset))
			map_set(unit->map, offset, end - start, flags);
	}
}

unsigned int line_code_flags(unsigned int line)
{
	return (line & LINE_MARKED ? BYTE_MARKED : 0) | (line & LINE_ANNOTATED ? BYTE_ANNOTATED : 0) |
	       (line & LINE_LOCKLESS ? BYTE_LOCKLESS : 0);
}

unsigned int line_function_flags(unsigned int line)
{
	return (line & LINE_FUNCTION_ACCESSES ? BYTE_ANNOTATED_ACCESS : 0) |
	       (line & LINE_FUNCTION_CALLS ? BYTE_ANNOTATED_CALL : 0);
}
