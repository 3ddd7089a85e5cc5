// SPDX-License-Identifier: GPL-2.0
/* Variables, from DWARF. */

#include <dwarf.h>

#include "debuginfo.h"
#include "object.h"
#include "variables.h"

/* An entry that is yet to be looked into, and the function that it is in. */
struct scope {
	Dwarf_Die die;
	const char *function;
};

typedef void visit_variable(Dwarf_Die *variable, const char *function, void *data);

/* Visits the variables of @outermost, and if @deep those of every scope in it. */
static void walk(Dwarf_Die *outermost, bool deep, visit_variable *visit, void *data)
{
	g_autoptr(GArray) due = g_array_new(FALSE, FALSE, sizeof(struct scope));
	struct scope scope = { *outermost, NULL };

	for (g_array_append_val(due, scope); due->len;) {
		Dwarf_Die die;

		scope = g_array_index(due, struct scope, due->len - 1);
		g_array_set_size(due, due->len - 1);
		if (dwarf_tag(&scope.die) == DW_TAG_subprogram ||
		    dwarf_tag(&scope.die) == DW_TAG_inlined_subroutine)
			scope.function = dwarf_diename(&scope.die);

		for (int done = dwarf_child(&scope.die, &die); !done;
		     done = dwarf_siblingof(&die, &die)) {
			int tag = dwarf_tag(&die);

			if ((tag == DW_TAG_variable || tag == DW_TAG_formal_parameter) &&
			    dwarf_hasattr(&die, DW_AT_location))
				visit(&die, scope.function, data);
			else if (deep && (tag == DW_TAG_subprogram || tag == DW_TAG_lexical_block ||
					  tag == DW_TAG_inlined_subroutine))
				g_array_append_val(due, ((struct scope){ die, scope.function }));
		}
	}
}

static bool type_of(Dwarf_Die *die, Dwarf_Die *type)
{
	Dwarf_Attribute attribute;

	return dwarf_formref_die(dwarf_attr_integrate(die, DW_AT_type, &attribute), type) &&
	       !dwarf_peel_type(type, type);
}

/* The operation that is all of the attribute's expression, or NULL. */
static const Dwarf_Op *only_operation(Dwarf_Die *die, unsigned int name)
{
	Dwarf_Attribute attribute;
	Dwarf_Op *operations;
	size_t count;

	return !dwarf_getlocation(dwarf_attr(die, name, &attribute), &operations, &count) &&
	       count == 1 ? operations : NULL;
}

static bool contains_struct(const Dwarf_Die *outermost, const char *tag)
{
	g_autoptr(GArray) due = g_array_new(FALSE, FALSE, sizeof(Dwarf_Die));

	/* The limit is for damaged files, whose types may hold themselves. */
	g_array_append_val(due, *outermost);
	for (unsigned int i = 0; i < due->len && i < UINT16_MAX; i++) {
		Dwarf_Die type = g_array_index(due, Dwarf_Die, i), member, inner;

		if (dwarf_tag(&type) == DW_TAG_array_type && type_of(&type, &inner))
			g_array_append_val(due, inner);
		if (dwarf_tag(&type) != DW_TAG_structure_type && dwarf_tag(&type) != DW_TAG_union_type)
			continue;
		if (!g_strcmp0(dwarf_diename(&type), tag))
			return true;
		for (int done = dwarf_child(&type, &member); !done;
		     done = dwarf_siblingof(&member, &member))
			if (type_of(&member, &inner))
				g_array_append_val(due, inner);
	}
	return false;
}

static bool function_of(const struct frame *frame, Dwarf_Die *function)
{
	struct object *object = frame->place->object;

	return object && object_debuginfo(object) &&
	       debuginfo_function(object_debuginfo(object), frame->place->address, function);
}

struct stack_search {
	const struct frame *frame;
	uint64_t address;
	const char *tag;
	GArray *locals;
};

static void try_local(Dwarf_Die *variable, const char *function, void *data)
{
	const Dwarf_Op *place = only_operation(variable, DW_AT_location);
	const struct stack_search *search = data;
	struct local local = { .source.function = g_intern_string(function) };
	Dwarf_Word size;
	Dwarf_Die type;

	if (!place || place->atom != DW_OP_fbreg || !dwarf_diename(variable) ||
	    !type_of(variable, &type) || dwarf_aggregate_size(&type, &size))
		return;

	local.offset = search->address - (search->frame->cfa + place->number);
	if (local.offset >= size)
		return;

	local.name = g_intern_string(dwarf_diename(variable));
	local.type_matches = search->tag && contains_struct(&type, search->tag);
	debuginfo_declaration(object_debuginfo(search->frame->place->object), variable,
			      &local.source);
	g_array_append_val(search->locals, local);
}

void variables_on_stack(const struct frame *frame, uint64_t address, const char *tag,
			GArray *locals)
{
	struct stack_search search = { frame, address, tag, locals };
	const Dwarf_Op *base;
	Dwarf_Die function;

	if (!function_of(frame, &function))
		return;

	base = only_operation(&function, DW_AT_frame_base);
	if (base && base->atom == DW_OP_call_frame_cfa)
		walk(&function, true, try_local, &search);
}

struct static_search {
	const char *name;
	bool external;
	unsigned int count;
	Dwarf_Die found;
};

static void try_static(Dwarf_Die *variable, const char *function, void *data)
{
	struct static_search *search = data;
	const Dwarf_Op *place;

	if (g_strcmp0(dwarf_diename(variable), search->name) != 0 ||
	    (search->external && !dwarf_hasattr_integrate(variable, DW_AT_external)))
		return;

	place = only_operation(variable, DW_AT_location);
	if (place && place->atom == DW_OP_addr) {
		search->found = *variable;
		search->count++;
	}
}

struct source variable_definition(const struct frame *frame, const char *name)
{
	struct static_search search = { .name = name };
	struct source source = {};
	Dwarf_Die function, unit;
	Dwarf_CU *cu = NULL;

	if (!function_of(frame, &function) || !dwarf_diecu(&function, &unit, NULL, NULL))
		return source;

	walk(&unit, true, try_static, &search);
	search.external = true;
	while (!search.count && !dwarf_get_units(object_dwarf(frame->place->object), cu, &cu, NULL,
						 NULL, &unit, NULL))
		walk(&unit, false, try_static, &search);

	/* Two functions may each have a static variable of that name. */
	if (search.count == 1)
		debuginfo_declaration(object_debuginfo(frame->place->object), &search.found, &source);
	return source;
}
