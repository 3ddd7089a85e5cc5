// SPDX-License-Identifier: GPL-2.0
/*
 * Functions, inline chains and lines from DWARF.
 *
 * dwarf_getscopes() walks a whole unit for each address, and dwarf_addrdie()
 * needs .debug_aranges, which clang does not emit. So units are indexed here by
 * their own ranges, and a unit's functions when an address first falls in it.
 */

#include <dwarf.h>

#include "debuginfo.h"
#include "ranges.h"
#include "srcpath.h"

/* The first units may be assembly, which lacks the header that shows the source root. */
#define UNITS_SEARCHED_FOR_ROOT 32

struct unit {
	Dwarf_Die die;
	GArray *functions;	/* ranges of DIE offsets; NULL until needed */
};

struct debuginfo {
	Dwarf *dwarf;
	GArray *units;
	GArray *unit_ranges;	/* items index the units */
	const char *root;
};

static void add_die_ranges(GArray *ranges, Dwarf_Die *die, uint64_t item)
{
	Dwarf_Addr base, start, end;

	for (ptrdiff_t next = dwarf_ranges(die, 0, &base, &start, &end); next > 0;
	     next = dwarf_ranges(die, next, &base, &start, &end))
		ranges_add(ranges, start, end, item);
}

static const char *comp_dir(Dwarf_Die *unit)
{
	Dwarf_Attribute attribute;

	return dwarf_formstring(dwarf_attr(unit, DW_AT_comp_dir, &attribute)) ?: "";
}

static const char *find_root(Dwarf_Die *unit)
{
	const char *root = NULL;
	Dwarf_Files *files;
	size_t count;

	if (dwarf_getsrcfiles(unit, &files, &count))
		return NULL;
	for (size_t i = 0; i < count && !root; i++)
		root = srcpath_root(dwarf_filesrc(files, i, NULL, NULL) ?: "", comp_dir(unit));
	return root;
}

static void unit_clear(void *data)
{
	struct unit *unit = data;

	if (unit->functions)
		g_array_unref(unit->functions);
}

struct debuginfo *debuginfo_new(Dwarf *dwarf)
{
	struct debuginfo *info = g_new0(struct debuginfo, 1);
	struct unit unit = {};
	Dwarf_CU *cu = NULL;
	uint8_t type;

	info->dwarf = dwarf;
	info->units = g_array_new(FALSE, FALSE, sizeof(unit));
	g_array_set_clear_func(info->units, unit_clear);
	info->unit_ranges = ranges_new();
	while (!dwarf_get_units(dwarf, cu, &cu, NULL, &type, &unit.die, NULL)) {
		if (type != DW_UT_compile && type != DW_UT_skeleton)
			continue;
		if (!info->root && info->units->len < UNITS_SEARCHED_FOR_ROOT)
			info->root = find_root(&unit.die);
		add_die_ranges(info->unit_ranges, &unit.die, info->units->len);
		g_array_append_val(info->units, unit);
	}
	ranges_sort(info->unit_ranges);
	return info;
}

void debuginfo_free(struct debuginfo *info)
{
	if (!info)
		return;
	g_array_unref(info->units);
	g_array_unref(info->unit_ranges);
	g_free(info);
}

const char *debuginfo_root(const struct debuginfo *info)
{
	return info->root;
}

static GArray *index_functions(Dwarf_Die *unit)
{
	GArray *functions = ranges_new();
	Dwarf_Die die;

	/* The assembler's entries omit labels within a function, so use the symbols instead. */
	if (dwarf_srclang(unit) == DW_LANG_Mips_Assembler)
		return functions;
	for (int done = dwarf_child(unit, &die); !done; done = dwarf_siblingof(&die, &die)) {
		if (dwarf_tag(&die) == DW_TAG_subprogram)
			add_die_ranges(functions, &die, dwarf_dieoffset(&die));
	}
	ranges_sort(functions);
	return functions;
}

/* Moves @scope to its block or inlined call that holds @address. */
static bool enter_scope(Dwarf_Die *scope, uint64_t address)
{
	Dwarf_Die die;

	for (int done = dwarf_child(scope, &die); !done; done = dwarf_siblingof(&die, &die)) {
		int tag = dwarf_tag(&die);

		if ((tag == DW_TAG_inlined_subroutine || tag == DW_TAG_lexical_block) &&
		    dwarf_haspc(&die, address) > 0) {
			*scope = die;
			return true;
		}
	}
	return false;
}

static void set_position(struct source *source, const struct debuginfo *info, Dwarf_Die *unit,
			 const char *file, unsigned int line)
{
	if (!file)
		return;
	source->file = srcpath_for_user(file, comp_dir(unit), info->root);
	source->line = line;
}

static void set_call_site(struct source *source, const struct debuginfo *info, Dwarf_Die *unit,
			  Dwarf_Die *call)
{
	Dwarf_Attribute attribute;
	Dwarf_Word file, line;
	Dwarf_Files *files;

	if (!dwarf_formudata(dwarf_attr(call, DW_AT_call_file, &attribute), &file) &&
	    !dwarf_formudata(dwarf_attr(call, DW_AT_call_line, &attribute), &line) &&
	    !dwarf_getsrcfiles(unit, &files, NULL))
		set_position(source, info, unit, dwarf_filesrc(files, file, NULL, NULL), line);
}

static struct unit *find_unit(struct debuginfo *info, uint64_t address)
{
	const struct range *range = ranges_find(info->unit_ranges, address);

	return range ? &g_array_index(info->units, struct unit, range->item) : NULL;
}

/* The part of a function, hot or cold, that holds @address; or NULL. */
static const struct range *find_part(struct unit *unit, uint64_t address)
{
	if (!unit->functions)
		unit->functions = index_functions(&unit->die);
	return ranges_find(unit->functions, address);
}

bool debuginfo_function(struct debuginfo *info, uint64_t address, Dwarf_Die *function)
{
	struct unit *unit = find_unit(info, address);
	const struct range *part = unit ? find_part(unit, address) : NULL;

	return part && dwarf_offdie(info->dwarf, part->item, function);
}

void debuginfo_declaration(const struct debuginfo *info, Dwarf_Die *die, struct source *source)
{
	Dwarf_Die unit;
	int line;

	if (dwarf_diecu(die, &unit, NULL, NULL) && !dwarf_decl_line(die, &line))
		set_position(source, info, &unit, dwarf_decl_file(die), line);
}

/* Sets the position of @source from the line table. Returns false unless its row is in @part. */
static bool set_row(struct source *source, const struct debuginfo *info, struct unit *unit,
		    uint64_t address, const struct range *part)
{
	Dwarf_Line *row = dwarf_getsrc_die(&unit->die, address);
	Dwarf_Addr start;
	int line;

	if (!row || dwarf_lineno(row, &line) || dwarf_lineaddr(row, &start))
		return false;
	set_position(source, info, &unit->die, dwarf_linesrc(row, NULL, NULL), line);
	return part && start >= part->start;
}

/* The function, inlined or not, whose own code is at @address in @scope. */
static Dwarf_Die innermost_function(Dwarf_Die scope, uint64_t address)
{
	Dwarf_Die function = scope;

	while (enter_scope(&scope, address)) {
		if (dwarf_tag(&scope) == DW_TAG_inlined_subroutine)
			function = scope;
	}
	return function;
}

/*
 * GCC starts a function's cold part with no row if the line is still the one on which the hot
 * part ended. The table then gives the line of whichever function was placed before it.
 */
static void set_missing_row(struct source *source, struct debuginfo *info, struct unit *unit,
			    uint64_t address, Dwarf_Die *function)
{
	Dwarf_Die own = innermost_function(*function, address), last;
	Dwarf_Addr base, start, end;

	*source = (struct source){ .function = source->function };
	debuginfo_declaration(info, &own, source);
	if (dwarf_ranges(function, 0, &base, &start, &end) <= 0 || (start <= address && address < end))
		return;

	last = innermost_function(*function, end - 1);
	if (!g_strcmp0(dwarf_diename(&last), dwarf_diename(&own)))
		set_row(source, info, unit, end - 1, NULL);
}

void debuginfo_describe(struct debuginfo *info, uint64_t address, struct place *place)
{
	struct unit *unit = find_unit(info, address);
	struct source source = {};
	bool in_function, has_row;
	Dwarf_Die function;

	if (!unit)
		return;

	in_function = debuginfo_function(info, address, &function);
	if (in_function) {
		Dwarf_Die scope = function;

		source.function = g_intern_string(dwarf_diename(&scope));
		while (enter_scope(&scope, address)) {
			if (dwarf_tag(&scope) != DW_TAG_inlined_subroutine)
				continue;
			set_call_site(&source, info, &unit->die, &scope);
			g_array_prepend_val(place->sources, source);
			source = (struct source){ .function = g_intern_string(dwarf_diename(&scope)) };
		}
	}

	has_row = set_row(&source, info, unit, address, find_part(unit, address));
	place->row = source;
	if (in_function && !has_row)
		set_missing_row(&source, info, unit, address, &function);
	g_array_prepend_val(place->sources, source);
}
