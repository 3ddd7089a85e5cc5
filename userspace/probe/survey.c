// SPDX-License-Identifier: GPL-2.0
/* The pass over an image's compilation units. */

#include <dwarf.h>
#include <string.h>

#include "arch.h"
#include "debuginfo.h"
#include "message.h"
#include "ranges.h"
#include "roots.h"
#include "scan.h"
#include "scopes.h"
#include "survey.h"

/*
 * ksan's handlers and the kernel's debug, breakpoint and NMI paths run the code of these
 * files. It must not be probed, because a third nested kprobe is a BUG().
 */
static const char * const handler_units[] = {
	"kernel/bpf/core.c",
	"kernel/bpf/trampoline.c",
	"kernel/context_tracking.c",
	"kernel/entry/*",
	"kernel/events/*",
	"kernel/extable.c",
	"kernel/irq_work.c",
	"kernel/kallsyms.c",
	"kernel/kprobes.c",
	"kernel/locking/lockdep*.c",
	"kernel/module/*",
	"kernel/notifier.c",
	"kernel/panic.c",
	"kernel/printk/*",
	"kernel/rcu/*",
	"kernel/sched/clock.c",
	"kernel/smp.c",
	"kernel/stacktrace.c",
	"kernel/time/timekeeping.c",
	"kernel/trace/*",
	"kernel/watchdog*",
	"lib/find_bit.c",
	"lib/llist.c",
	"lib/smp_processor_id.c",
	"lib/string.c",
	"mm/maccess.c",
	NULL
};

struct survey {
	struct unit unit;
	struct files *files;
	bool quiet;
	unsigned int units;
	unsigned int without_source;
	const char *first_without;
};

static void read_row(const struct unit *unit, Dwarf_Line *row, Dwarf_Addr address, Dwarf_Addr end)
{
	unsigned int flags, code;
	Dwarf_Files *table;
	struct file *file;
	uint32_t offset;
	size_t number;
	int line;

	if (dwarf_lineno(row, &line) || dwarf_line_file(row, &table, &number) ||
	    !binary_dwarf_offset(unit->map->binary, address, &offset))
		return;
	file = unit_file(unit, number);
	flags = unit_line(unit, file, line);
	code = line_code_flags(flags);
	if (end > address && unit_selects(unit, file))
		code |= BYTE_SELECTED;
	if (end > address && flags & LINE_ASSEMBLY)
		code |= BYTE_MARKED;
	/* An instruction may belong to any of the rows that share its address. */
	map_set(unit->map, offset, MAX(end - address, 1), code);
	map_set_function(unit->map, offset, line_function_flags(flags));
	/* Check each row's file, because kernel/sched includes several .c files in one unit. */
	if (file && file->handler)
		map_set_function(unit->map, offset, BYTE_HANDLER);
}

static bool read_lines(struct unit *unit)
{
	Dwarf_Addr outside = 0;
	Dwarf_Lines *rows;
	size_t count;

	if (dwarf_getsrclines(&unit->die, &rows, &count))
		return false;
	for (size_t i = 0; i + 1 < count; i++) {
		Dwarf_Line *row = dwarf_onesrcline(rows, i);
		Dwarf_Addr address, end;
		bool last;

		if (dwarf_lineendsequence(row, &last) || dwarf_lineaddr(row, &address) ||
		    dwarf_lineaddr(dwarf_onesrcline(rows, i + 1), &end))
			return false;
		/* libdw sorts the end of a sequence before its empty rows at that address. */
		if (last && dwarf_haspc(&unit->die, address) <= 0)
			outside = address;
		else if (!last && address != outside)
			read_row(unit, row, address, end);
	}
	return true;
}

static bool has_code(struct unit *unit)
{
	Dwarf_Addr base, start, end;
	uint32_t offset;

	for (ptrdiff_t next = 0; (next = dwarf_ranges(&unit->die, next, &base, &start, &end)) > 0;) {
		if (binary_dwarf_offset(unit->map->binary, start, &offset))
			return true;
	}
	return false;
}

static bool list_files(struct survey *survey, const char *comp_dir)
{
	struct unit *unit = &survey->unit;
	Dwarf_Files *table;
	size_t count;

	if (dwarf_getsrcfiles(&unit->die, &table, &count))
		return false;
	g_ptr_array_set_size(unit->files, 0);
	for (size_t i = 0; i < count; i++) {
		const char *name = dwarf_filesrc(table, i, NULL, NULL) ?: "";
		struct file *file = files_find(survey->files, name, comp_dir);

		if (!file->scanned)
			file->handler = g_str_has_suffix(file->path, ".c") &&
					(globs_match(handler_units, file->path) ||
					 globs_match(arch_handler_units, file->path));
		g_ptr_array_add(unit->files, file);
	}
	return true;
}

static bool read_c_unit(struct survey *survey, const struct file *file)
{
	struct unit *unit = &survey->unit;
	struct names *names = names_read(&unit->die, unit->types);
	const char *missing = scanner_open_unit(unit->scanner, unit->files, names);
	bool done;

	survey->units++;
	if (missing && !survey->without_source++)
		survey->first_without = g_intern_string(missing);
	unit_set_code(unit, &unit->die, line_function_flags(file->flags) |
		      (file->handler ? BYTE_HANDLER : 0) | (missing ? BYTE_NO_SOURCE : 0));
	scopes_read(unit);
	done = read_lines(unit);
	names_free(names);
	return done;
}

static bool read_unit(struct survey *survey)
{
	struct unit *unit = &survey->unit;
	Dwarf_Attribute attribute;
	const char *comp_dir;
	struct file *file;

	if (!has_code(unit))
		return true;
	comp_dir = dwarf_formstring(dwarf_attr(&unit->die, DW_AT_comp_dir, &attribute)) ?: "";
	file = files_find(survey->files, dwarf_diename(&unit->die) ?: "", comp_dir);
	unit_set_code(unit, &unit->die, unit_selects(unit, file) ? BYTE_SELECTED : 0);
	if (!g_str_has_suffix(file->path, ".c"))
		return true;
	if (!list_files(survey, comp_dir))
		return false;
	return read_c_unit(survey, file);
}

/* The symbol of a replaced function is an alias of the other, or has code that leads there. */
static void annotate_replaced(struct map *map, const struct scanner *scanner)
{
	for (unsigned int i = 0; i < map->binary->symbols->len; i++) {
		const struct symbol *symbol = &g_array_index(map->binary->symbols, struct symbol, i);
		uint64_t offset = symbol->address - map->binary->text;
		struct function *function = map_function(map, offset);

		if (function && (function->aliased || !(function->flags & BYTE_COMPILED)) &&
		    scanner_was_replaced(scanner, symbol->name))
			map_set(map, offset, symbol->size, BYTE_ANNOTATED);
	}
}

static void place_volatiles(struct map *map, GHashTable *volatiles)
{
	for (unsigned int i = 0; i < map->binary->symbols->len; i++) {
		const struct symbol *symbol = &g_array_index(map->binary->symbols, struct symbol, i);
		/* GCC numbers the statics of functions, as in "count.3". */
		g_autofree char *name = g_strndup(symbol->name, strcspn(symbol->name, "."));
		const GArray *parts = g_hash_table_lookup(volatiles, name);

		for (unsigned int j = 0; parts && j < parts->len; j++) {
			const struct range *part = &g_array_index(parts, struct range, j);

			ranges_add(map->volatile_data, symbol->address + part->start,
				   symbol->address + MIN(part->end, symbol->size ?: part->start + 8), 0);
		}
	}
	ranges_sort(map->volatile_data);
}

static bool read_units(struct survey *survey, const struct binary *binary)
{
	Dwarf_CU *cu = NULL;
	uint8_t type;
	int status;

	while (!(status = dwarf_get_units(binary->dwarf, cu, &cu, NULL, &type, &survey->unit.die,
					  NULL))) {
		if (type == DW_UT_compile && !read_unit(survey))
			break;
	}
	if (survey->quiet)
		return status > 0;
	if (status <= 0)
		complain("%s: its DWARF cannot be read: %s; get a new copy of the file",
			 binary->path, dwarf_errmsg(-1));
	else if (survey->without_source)
		inform("no source for %u of %u files, such as %s, so races in their code are only suspects; give --source DIR",
		       survey->without_source, survey->units, survey->first_without);
	return status > 0;
}

static bool fill_map(struct map *map, struct patterns *patterns, const char *source, bool quiet)
{
	struct debuginfo *info = debuginfo_new(map->binary->dwarf);
	char **roots = source_roots(source, debuginfo_root(info), map->binary);
	struct survey state = {
		.unit = {
			.files = g_ptr_array_new(),
			.map = map,
			.patterns = patterns,
			.scanner = scanner_new((const char * const *)roots),
			.types = types_new(),
			.volatiles = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
							   (GDestroyNotify)g_array_unref),
		},
		.files = files_new(debuginfo_root(info)),
		.quiet = quiet,
	};
	bool done = read_units(&state, map->binary);

	place_volatiles(map, state.unit.volatiles);
	annotate_replaced(map, state.unit.scanner);
	scanner_free(state.unit.scanner);
	files_free(state.files);
	g_hash_table_unref(state.unit.volatiles);
	types_free(state.unit.types);
	g_ptr_array_unref(state.unit.files);
	g_strfreev(roots);
	debuginfo_free(info);
	return done;
}

bool survey(struct map *map, struct patterns *patterns, const char *source)
{
	return fill_map(map, patterns, source, false);
}

bool survey_quietly(struct map *map, struct patterns *patterns, const char *source)
{
	return fill_map(map, patterns, source, true);
}
