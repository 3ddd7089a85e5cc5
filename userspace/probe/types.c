// SPDX-License-Identifier: GPL-2.0
/* Volatile variables and members. */

#include <string.h>

#include "die.h"
#include "ranges.h"
#include "types.h"

/* Bounds the walk of damaged DWARF, in which a type may contain itself. */
#define MAX_DEPTH 16

/* Tells a structure from its namesakes. It is cheap to make, as each unit repeats hundreds. */
struct structure_key {
	const char *name;	/* the linker has merged DWARF's equal strings */
	uint64_t size;
	uint64_t line;
};

struct types {
	GHashTable *structures;	/* "name size" to the ranges of its volatile members */
	GHashTable *names;	/* struct structure_key to the names that types_volatile_names() adds */
};

static unsigned int key_hash(const void *data)
{
	const struct structure_key *key = data;

	return g_direct_hash(key->name) + key->line;
}

static int key_equal(const void *left, const void *right)
{
	return !memcmp(left, right, sizeof(struct structure_key));
}

struct types *types_new(void)
{
	struct types *types = g_new(struct types, 1);

	types->structures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
						  (GDestroyNotify)g_array_unref);
	types->names = g_hash_table_new_full(key_hash, key_equal, g_free,
					     (GDestroyNotify)g_ptr_array_unref);
	return types;
}

void types_free(struct types *types)
{
	g_hash_table_unref(types->structures);
	g_hash_table_unref(types->names);
	g_free(types);
}

/* Moves @die to its type, past typedefs, qualifiers and arrays, and returns the tag there. */
static int follow(Dwarf_Die *die, bool *is_volatile)
{
	for (int depth = 0; depth < MAX_DEPTH; depth++) {
		Dwarf_Attribute attribute;
		int tag;

		if (!dwarf_formref_die(dwarf_attr(die, DW_AT_type, &attribute), die))
			break;
		tag = dwarf_tag(die);
		if (tag == DW_TAG_volatile_type)
			*is_volatile = true;
		else if (tag != DW_TAG_typedef && tag != DW_TAG_const_type &&
			 tag != DW_TAG_restrict_type && tag != DW_TAG_array_type)
			return tag;
	}
	return 0;
}

static bool is_aggregate(int tag)
{
	return tag == DW_TAG_structure_type || tag == DW_TAG_union_type;
}

static uint64_t member_size(Dwarf_Die *member)
{
	Dwarf_Attribute attribute;
	Dwarf_Word size;
	Dwarf_Die type;

	if (!dwarf_formref_die(dwarf_attr(member, DW_AT_type, &attribute), &type) ||
	    dwarf_aggregate_size(&type, &size))
		return 1;
	return size;
}

/* NOLINTNEXTLINE(misc-no-recursion): structures nest. */
static void find_members(Dwarf_Die *structure, uint64_t base, GArray *members, int depth)
{
	Dwarf_Die member;

	for (int done = dwarf_child(structure, &member); !done;
	     done = dwarf_siblingof(&member, &member)) {
		Dwarf_Attribute attribute;
		bool is_volatile = false;
		Dwarf_Die type = member;
		int tag = follow(&type, &is_volatile);
		Dwarf_Word at = 0;

		if (!is_volatile && !is_aggregate(tag))
			continue;
		if (dwarf_formudata(dwarf_attr(&member, DW_AT_data_member_location, &attribute), &at) &&
		    !dwarf_formudata(dwarf_attr(&member, DW_AT_data_bit_offset, &attribute), &at))
			at /= 8;
		if (is_volatile)
			ranges_add(members, base + at, base + at + member_size(&member), 0);
		else if (depth < MAX_DEPTH)
			find_members(&type, base + at, members, depth + 1);
	}
}

static void add_members(struct types *types, Dwarf_Die *structure, GArray *members)
{
	const char *name = dwarf_diename(structure);
	GArray *known;
	char key[128];

	if (!name) {
		find_members(structure, 0, members, 0);
		return;
	}
	g_snprintf(key, sizeof(key), "%s %d", name, dwarf_bytesize(structure));
	known = g_hash_table_lookup(types->structures, key);
	if (!known) {
		known = ranges_new();
		find_members(structure, 0, known, 0);
		g_hash_table_insert(types->structures, g_strdup(key), known);
	}
	g_array_append_vals(members, known->data, known->len);
}

bool types_volatile(struct types *types, Dwarf_Die *variable, bool pointee, GArray *members)
{
	Dwarf_Die type = *variable;
	bool is_volatile = false;
	int tag = follow(&type, &is_volatile);

	if (pointee && tag == DW_TAG_pointer_type)
		tag = follow(&type, &is_volatile);
	else if (pointee)
		return false;
	if (!is_volatile && is_aggregate(tag))
		add_members(types, &type, members);
	return is_volatile;
}

/* As follow(), and past pointers too. */
static int follow_pointers(Dwarf_Die *die, bool *is_volatile, bool *points_to_volatile)
{
	int tag = follow(die, is_volatile);

	for (int depth = 0; tag == DW_TAG_pointer_type && depth < MAX_DEPTH; depth++)
		tag = follow(die, points_to_volatile);
	return tag;
}

bool type_leads_to_volatile(Dwarf_Die *die, bool itself)
{
	bool is_volatile = false, points_to_volatile = false;
	Dwarf_Die type = *die;

	follow_pointers(&type, &is_volatile, &points_to_volatile);
	return points_to_volatile || (itself && is_volatile);
}

/* NOLINTNEXTLINE(misc-no-recursion): a member with no name lends its own to the structure. */
static void find_names(Dwarf_Die *structure, bool all, GPtrArray *names, int depth)
{
	Dwarf_Die member;

	for (int done = dwarf_child(structure, &member); !done;
	     done = dwarf_siblingof(&member, &member)) {
		const char *name = dwarf_diename(&member);
		Dwarf_Die type = member;
		bool is_volatile = all;

		if (name && (all || type_leads_to_volatile(&member, true)))
			g_ptr_array_add(names, (void *)name);
		else if (!name && depth < MAX_DEPTH && is_aggregate(follow(&type, &is_volatile)))
			find_names(&type, is_volatile, names, depth + 1);
	}
}

void types_volatile_names(struct types *types, Dwarf_Die *structure, GPtrArray *names)
{
	struct structure_key key = { .name = own_name(structure) };
	GPtrArray *known;

	if (!key.name || !dwarf_haschildren(structure)) {
		find_names(structure, false, names, 0);
		return;
	}
	key.size = own_number(structure, DW_AT_byte_size);
	key.line = own_number(structure, DW_AT_decl_line);
	known = g_hash_table_lookup(types->names, &key);
	if (!known) {
		known = g_ptr_array_new();
		find_names(structure, false, known, 0);
		g_hash_table_insert(types->names, g_memdup2(&key, sizeof(key)), known);
	}
	g_ptr_array_extend(names, known, NULL, NULL);
}

bool type_has_volatile_member(Dwarf_Die *holder, const char *name)
{
	g_autoptr(GPtrArray) names = g_ptr_array_new();
	bool is_volatile = false;
	Dwarf_Die type = *holder;

	if (is_aggregate(follow_pointers(&type, &is_volatile, &is_volatile)))
		find_names(&type, is_volatile, names, 0);
	return g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL);
}
