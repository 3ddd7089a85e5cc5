// SPDX-License-Identifier: GPL-2.0
/* The pass over an image's compilation units. */

#include <dwarf.h>
#include <string.h>

#include "arch.h"
#include "debuginfo.h"
#include "message.h"
#include "ranges.h"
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
	struct scanner *scanner;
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
	flags = file_line(file, line);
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
	scanner_scan(survey->scanner, unit->files);
	survey->units++;
	if (!file->text && !survey->without_source++)
		survey->first_without = file->path;
	unit_set_code(unit, &unit->die,
		      line_function_flags(file->flags) | (file->handler ? BYTE_HANDLER : 0));
	scopes_read(unit);
	return read_lines(unit);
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

static GPtrArray *source_roots(const char *given, const char *built_in, const char *release)
{
	GPtrArray *roots = g_ptr_array_new_with_free_func(g_free);
	const char * const named[] = { given, g_getenv("KSAN_SOURCE"), built_in };

	for (size_t i = 0; i < G_N_ELEMENTS(named); i++) {
		if (named[i] && *named[i])
			g_ptr_array_add(roots, g_strdup(named[i]));
	}
	g_ptr_array_add(roots, g_strdup_printf("/lib/modules/%s/source", release));
	g_ptr_array_add(roots, g_strdup_printf("/lib/modules/%s/build", release));
	g_ptr_array_add(roots, NULL);
	return roots;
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
	if (status <= 0)
		complain("%s: its DWARF cannot be read: %s; get a new copy of the file",
			 binary->path, dwarf_errmsg(-1));
	else if (survey->without_source)
		inform("no source for %u of %u files, such as %s, so races under __no_kcsan, __data_racy, KCSAN_SANITIZE or a volatile cast may be reported; give --source DIR",
		       survey->without_source, survey->units, survey->first_without);
	return status > 0;
}

bool survey(struct map *map, struct patterns *patterns, const char *source)
{
	struct debuginfo *info = debuginfo_new(map->binary->dwarf);
	GPtrArray *roots = source_roots(source, debuginfo_root(info), map->binary->release);
	struct survey state = {
		.unit = {
			.files = g_ptr_array_new(),
			.map = map,
			.patterns = patterns,
			.types = types_new(),
			.volatiles = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
							   (GDestroyNotify)g_array_unref),
		},
		.files = files_new(debuginfo_root(info)),
		.scanner = scanner_new((const char * const *)roots->pdata),
	};
	bool done = read_units(&state, map->binary);

	place_volatiles(map, state.unit.volatiles);
	scanner_free(state.scanner);
	files_free(state.files);
	g_hash_table_unref(state.unit.volatiles);
	types_free(state.unit.types);
	g_ptr_array_unref(state.unit.files);
	g_ptr_array_unref(roots);
	debuginfo_free(info);
	return done;
}
