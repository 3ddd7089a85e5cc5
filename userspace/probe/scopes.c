// SPDX-License-Identifier: GPL-2.0
/*
 * Finds annotations in DWARF's entries. A macro leaves its declarations behind, with the
 * line of its expansion, and an inline function leaves an instance.
 */

#include <string.h>

#include "die.h"
#include "ranges.h"
#include "scopes.h"

#define MAX_DEPTH 256

/* The flags that a function's source gives to each copy of it, inlined or not. */
struct origin {
	const char *name;
	struct file *file;
	unsigned int code;	/* BYTE_*, for the copy */
	unsigned int function;	/* BYTE_*, for the function that holds the copy */
	int reads_opened;	/* seqlock sections begun, less those ended */
	int writes_opened;
	GArray *volatile_at;
	bool matched;
};

struct walk {
	struct unit *unit;
	GHashTable *origins;	/* by the address of the entry */
	struct function *function;
	int reads_opened;
	int writes_opened;
};

static const char * const unchecked_reads[] = {
	"read_word_at_a_time", "load_unaligned_zeropad", "*read_once*_nocheck", "*_nofault*", NULL
};

/* Every function in seqlock.h but these begins or ends a section. */
static const char * const not_sections[] = {
	"*_init", "*_excl*", "__seqprop*_ptr", "__seqprop*_assert", "__seqprop*_preemptible", NULL
};

static const char * const read_begins[] = {
	"__seqprop*_sequence", "raw_read_seqcount_latch", NULL
};

static const char * const read_ends[] = {
	"do___read_seqcount_retry", "raw_read_seqcount_latch_retry", NULL
};

static void flag_declaration(const struct unit *unit, Dwarf_Die *die, unsigned int flags)
{
	file_set(unit_file(unit, own_number(die, DW_AT_decl_file)),
		 own_number(die, DW_AT_decl_line), flags);
}

/*
 * A static variable that a macro of the kernel declares for itself, such as the flag of
 * pr_info_once(). The macro's user cannot name it, and so has no way to protect it.
 */
static bool belongs_to_macro(const struct unit *unit, Dwarf_Die *die, const char *name)
{
	return *name == '_' && unit_line(unit, unit_file(unit, own_number(die, DW_AT_decl_file)),
					 own_number(die, DW_AT_decl_line)) & LINE_MACRO_STATIC;
}

static void read_variable(const struct unit *unit, Dwarf_Die *die, const char *name, bool marked)
{
	GArray *members = ranges_new(), *known;

	if (marked || types_volatile(unit->types, die, false, members))
		ranges_add(members, 0, UINT64_MAX, 0);
	known = members->len ? g_hash_table_lookup(unit->volatiles, name) : NULL;
	/* Thousands of variables may share a name. Once all of it is marked, there is no more to add. */
	if (known && g_array_index(known, struct range, known->len - 1).end != UINT64_MAX)
		g_array_append_vals(known, members->data, members->len);
	else if (!known && members->len)
		g_hash_table_insert(unit->volatiles, g_strdup(name), g_array_ref(members));
	g_array_unref(members);
}

static bool is_static(Dwarf_Die *variable)
{
	Dwarf_Attribute attribute;
	Dwarf_Block block;

	return dwarf_attr(variable, DW_AT_location, &attribute) &&
	       attribute.form == DW_FORM_exprloc && !dwarf_formblock(&attribute, &block) &&
	       block.length && *block.data == DW_OP_addr;
}

static void read_local(const struct unit *unit, Dwarf_Die *die, int depth, struct origin *origin)
{
	const char *name = own_name(die);

	if (!name)
		return;
	if (depth && g_str_equal(name, "__v")) {
		flag_declaration(unit, die, LINE_ANNOTATED | LINE_FUNCTION_ACCESSES);
		origin->function |= BYTE_ANNOTATED_ACCESS;
	}
	if (is_static(die))
		read_variable(unit, die, name, depth && belongs_to_macro(unit, die, name));
	if (!types_volatile(unit->types, die, true, origin->volatile_at))
		return;
	/* A pointer that a macro such as cmpxchg() declares marks only the macro's line. */
	if (depth && g_str_has_prefix(name, "__"))
		flag_declaration(unit, die, LINE_MARKED);
	else
		origin->code |= BYTE_MARKED;
}

/* NOLINTNEXTLINE(misc-no-recursion): blocks nest. */
static void read_declarations(const struct unit *unit, Dwarf_Die *scope, int depth,
			      struct origin *origin)
{
	Dwarf_Die die;

	for (int done = dwarf_child(scope, &die); !done; done = dwarf_siblingof(&die, &die)) {
		int tag = dwarf_tag(&die);

		if (tag == DW_TAG_lexical_block && depth < MAX_DEPTH)
			read_declarations(unit, &die, depth + 1, origin);
		else if (tag == DW_TAG_variable || tag == DW_TAG_formal_parameter)
			read_local(unit, &die, depth, origin);
		else if (tag == DW_TAG_subprogram &&
			 g_str_has_prefix(own_name(&die) ?: "", "__compiletime_assert_"))
			flag_declaration(unit, &die, LINE_MARKED);
	}
}

static void classify_by_name(struct origin *origin)
{
	const char *name = origin->name;

	if (origin->file && origin->file->flags & LINE_MARKED)
		origin->code |= BYTE_MARKED;
	if (origin->file && (origin->file->flags & LINE_LOCKLESS ||
			     (path_is_kernel_header(origin->file->path) && function_is_lockless(name))))
		origin->code |= BYTE_LOCKLESS;
	if ((strstr(name, "_no") || strstr(name, "_at_a_") || strstr(name, "_zeropad")) &&
	    globs_match(unchecked_reads, name))
		origin->function |= BYTE_ANNOTATED_ACCESS;
	if (!origin->file || !origin->file->seqlock || globs_match(not_sections, name))
		return;
	origin->function |= BYTE_ANNOTATED;
	origin->reads_opened = globs_match(read_begins, name) - globs_match(read_ends, name);
	origin->writes_opened = g_str_equal(name, "do_raw_write_seqcount_begin") -
				g_str_equal(name, "do_raw_write_seqcount_end");
}

static void origin_free(void *data)
{
	struct origin *origin = data;

	g_array_unref(origin->volatile_at);
	g_free(origin);
}

static struct origin *origin_of(const struct walk *walk, Dwarf_Die *copy)
{
	Dwarf_Attribute attribute;
	struct origin *origin;
	Dwarf_Die die = *copy;

	for (int depth = 0; depth < MAX_DEPTH; depth++) {
		if (!dwarf_formref_die(dwarf_attr(&die, DW_AT_abstract_origin, &attribute), &die))
			break;
	}
	origin = g_hash_table_lookup(walk->origins, die.addr);
	if (origin)
		return origin;
	origin = g_new0(struct origin, 1);
	origin->name = dwarf_diename(&die) ?: "";
	origin->file = unit_file(walk->unit, own_number(&die, DW_AT_decl_file));
	origin->volatile_at = ranges_new();
	classify_by_name(origin);
	read_declarations(walk->unit, &die, 0, origin);
	g_hash_table_insert(walk->origins, die.addr, origin);
	return origin;
}

static void read_copy(struct walk *walk, Dwarf_Die *die, unsigned int call_line)
{
	struct origin *origin = origin_of(walk, die);
	struct function *function = walk->function;

	if (!origin->matched && (patterns_match_function(walk->unit->patterns, origin->name) |
				 unit_selects(walk->unit, origin->file)))
		origin->code |= BYTE_SELECTED;
	origin->matched = true;
	unit_set_code(walk->unit, die, origin->code | line_code_flags(call_line));
	function->flags |= origin->function | line_function_flags(call_line);
	if (origin->reads_opened > 0 || origin->writes_opened > 0)
		function->sections |= SECTION_BEGINS;
	if (origin->reads_opened < 0 || origin->writes_opened < 0)
		function->sections |= SECTION_ENDS;
	walk->reads_opened += origin->reads_opened;
	walk->writes_opened += origin->writes_opened;
	if (!origin->volatile_at->len)
		return;
	if (!function->volatile_at)
		function->volatile_at = ranges_new();
	g_array_append_vals(function->volatile_at, origin->volatile_at->data,
			    origin->volatile_at->len);
}

/* NOLINTNEXTLINE(misc-no-recursion): inlined calls nest. */
static void read_inlined(struct walk *walk, Dwarf_Die *scope, int depth)
{
	Dwarf_Die die;

	for (int done = dwarf_child(scope, &die); !done && depth < MAX_DEPTH;
	     done = dwarf_siblingof(&die, &die)) {
		int tag = dwarf_tag(&die);

		if (tag == DW_TAG_inlined_subroutine)
			read_copy(walk, &die,
				  unit_line(walk->unit,
					    unit_file(walk->unit, own_number(&die, DW_AT_call_file)),
					    own_number(&die, DW_AT_call_line)));
		if (tag == DW_TAG_inlined_subroutine || tag == DW_TAG_lexical_block)
			read_inlined(walk, &die, depth + 1);
	}
}

/* The first range holds the entry point, and any other is a cold part. */
static struct function *join_parts(struct map *map, Dwarf_Die *die)
{
	struct function *whole = NULL;
	Dwarf_Addr base, start, end;

	for (ptrdiff_t next = 0; (next = dwarf_ranges(die, next, &base, &start, &end)) > 0;) {
		struct function *part = NULL;
		uint32_t offset;

		if (start < end && binary_dwarf_offset(map->binary, start, &offset))
			part = map_function(map, offset);
		if (part && whole)
			part->whole = whole;
		whole = whole ?: part;
	}
	return whole;
}

static void read_function(struct walk *walk, Dwarf_Die *die)
{
	walk->function = join_parts(walk->unit->map, die);
	if (!walk->function)
		return;
	walk->function->flags |= BYTE_COMPILED;
	walk->reads_opened = 0;
	walk->writes_opened = 0;
	read_copy(walk, die, 0);
	read_inlined(walk, die, 0);
	if (walk->reads_opened > 0 || walk->writes_opened > 0)
		walk->function->sections |= SECTION_BEGINS_MORE;
}

static void read_prototype(const struct unit *unit, Dwarf_Die *die)
{
	const struct file *file = unit_file(unit, own_number(die, DW_AT_decl_file));

	if (file && own_name(die) && !path_is_kernel_header(file->path) &&
	    !g_str_has_suffix(file->path, "<built-in>"))
		g_hash_table_add(unit->map->foreign, (void *)own_name(die));
}

void scopes_read(struct unit *unit)
{
	g_autoptr(GHashTable) origins = g_hash_table_new_full(NULL, NULL, NULL, origin_free);
	g_autoptr(GArray) functions = g_array_new(FALSE, FALSE, sizeof(Dwarf_Die));
	struct walk walk = { .unit = unit, .origins = origins };
	Dwarf_Die die;

	/* Flag all lines first, because an inlined call takes the flags of its call line. */
	for (int done = dwarf_child(&unit->die, &die); !done; done = dwarf_siblingof(&die, &die)) {
		int tag = dwarf_tag(&die);

		if (tag == DW_TAG_variable && own_name(&die)) {
			read_variable(unit, &die, own_name(&die), false);
		} else if (tag == DW_TAG_subprogram && !dwarf_hasattr(&die, DW_AT_declaration)) {
			origin_of(&walk, &die);
			if (dwarf_hasattr(&die, DW_AT_low_pc) || dwarf_hasattr(&die, DW_AT_ranges))
				g_array_append_val(functions, die);
		} else if (tag == DW_TAG_subprogram && unit->map->binary->module) {
			read_prototype(unit, &die);
		}
	}
	for (unsigned int i = 0; i < functions->len; i++)
		read_function(&walk, &g_array_index(functions, Dwarf_Die, i));
}
