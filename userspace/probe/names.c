// SPDX-License-Identifier: GPL-2.0
/* Collects the names of a unit that lead to volatile data, or to a function that GCC dropped. */

#include "die.h"
#include "names.h"

#define MAX_DEPTH 256

static void add_name(GPtrArray *names, Dwarf_Die *die)
{
	const char *name = own_name(die);

	if (name)
		g_ptr_array_add(names, (void *)name);
}

/*
 * GCC keeps the entry of a function that it finds identical to another, but gives it no
 * code. A static one that it inlined has no code either, and has no symbol to be called by.
 */
static void read_function(struct names *names, Dwarf_Die *die, GPtrArray *copied)
{
	bool has_code = dwarf_hasattr(die, DW_AT_low_pc) || dwarf_hasattr(die, DW_AT_ranges);
	const char *name = own_name(die);
	struct definition *place;

	if (!name && has_code && dwarf_diename(die))
		g_ptr_array_add(copied, (void *)dwarf_diename(die));
	if (!name || dwarf_hasattr(die, DW_AT_declaration))
		return;
	place = g_new(struct definition, 1);
	*place = (struct definition){
		own_number(die, DW_AT_decl_file), own_number(die, DW_AT_decl_line)
	};
	g_hash_table_insert(names->functions, (void *)name, place);
	if (!has_code && (!dwarf_hasattr(die, DW_AT_inline) || dwarf_hasattr(die, DW_AT_external)))
		add_name(names->codeless, die);
}

struct names *names_read(Dwarf_Die *unit, struct types *types)
{
	g_autoptr(GPtrArray) copied = g_ptr_array_new();
	struct names *names = g_new(struct names, 1);
	Dwarf_Die die;

	*names = (struct names){
		.volatile_members = g_ptr_array_new(),
		.volatile_sources = g_ptr_array_new(),
		.codeless = g_ptr_array_new(),
		.functions = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free),
		.unit = *unit,
	};
	for (int done = dwarf_child(unit, &die); !done; done = dwarf_siblingof(&die, &die)) {
		int tag = dwarf_tag(&die);

		if (tag == DW_TAG_structure_type || tag == DW_TAG_union_type)
			types_volatile_names(types, &die, names->volatile_members);
		else if (tag == DW_TAG_subprogram)
			read_function(names, &die, copied);
		/* A variable that is volatile itself is known by its address, which is more exact. */
		if ((tag == DW_TAG_typedef || tag == DW_TAG_variable || tag == DW_TAG_subprogram) &&
		    type_leads_to_volatile(&die, tag == DW_TAG_typedef))
			add_name(names->volatile_sources, &die);
	}
	/* The code of a function that is also inlined has an entry of its own. */
	for (unsigned int i = 0; i < copied->len; i++)
		g_ptr_array_remove_fast(names->codeless, copied->pdata[i]);
	return names;
}

void names_free(struct names *names)
{
	if (names->holders)
		g_hash_table_unref(names->holders);
	g_hash_table_unref(names->functions);
	g_ptr_array_unref(names->codeless);
	g_ptr_array_unref(names->volatile_sources);
	g_ptr_array_unref(names->volatile_members);
	g_free(names);
}

/* NOLINTNEXTLINE(misc-no-recursion): scopes nest. */
static void index_holders(GHashTable *holders, Dwarf_Die *scope, int depth)
{
	Dwarf_Die die;

	for (int done = dwarf_child(scope, &die); !done && depth < MAX_DEPTH;
	     done = dwarf_siblingof(&die, &die)) {
		int tag = dwarf_tag(&die);
		const char *name;
		GArray *entries;

		if (tag != DW_TAG_member && tag != DW_TAG_variable && tag != DW_TAG_formal_parameter) {
			if (tag != DW_TAG_inlined_subroutine && tag != DW_TAG_enumeration_type)
				index_holders(holders, &die, depth + 1);
			continue;
		}
		name = own_name(&die);
		if (!name)
			continue;
		entries = g_hash_table_lookup(holders, name);
		if (!entries) {
			entries = g_array_new(FALSE, FALSE, sizeof(die));
			g_hash_table_insert(holders, (void *)name, entries);
		}
		g_array_append_val(entries, die);
	}
}

bool names_member_is_plain(struct names *names, const char *holder, const char *member)
{
	GArray *entries;

	if (!names->holders) {
		names->holders = g_hash_table_new_full(g_str_hash, g_str_equal, NULL,
						       (GDestroyNotify)g_array_unref);
		index_holders(names->holders, &names->unit, 0);
	}
	entries = g_hash_table_lookup(names->holders, holder);
	for (unsigned int i = 0; entries && i < entries->len; i++) {
		if (type_has_volatile_member(&g_array_index(entries, Dwarf_Die, i), member))
			return false;
	}
	return entries;
}
