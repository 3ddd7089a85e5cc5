// SPDX-License-Identifier: GPL-2.0
/*
 * A function that only begins a section, or only ends one, is a "half", and so are its
 * callers, up to one that has the other half too. That one is annotated, and with it all
 * that it calls. The halves on the way are not: some code reads a sequence count and never
 * checks it, and its callers reach up to the system call table.
 */

#include "arch.h"
#include "sections.h"

#define BOTH (SECTION_BEGINS | SECTION_ENDS)
#define MANY_IMPORTS UINT64_MAX

/* Bounds the recursion. No kernel stack has room for such a chain of calls. */
#define MAX_DEPTH 1024

static bool is_half(unsigned int sections)
{
	return sections == SECTION_BEGINS || sections == SECTION_ENDS;
}

struct node {
	GSList *callees;
	bool called;		/* directly */
	bool visited;
	unsigned int sections;	/* of BOTH, counting the halves that the function calls */
};

struct search {
	struct map *map;
	const GArray *calls;
	struct node *nodes;	/* one for each of the map's functions */
	GHashTable *imports;	/* the addresses of foreign functions */
	GHashTable *thunks;	/* those of the thunks for indirect calls */
	bool pointers_open;	/* a call through a pointer may begin or end a section */
};

static struct node *node_of(const struct search *search, const struct function *function)
{
	return &search->nodes[function - (const struct function *)search->map->functions->data];
}

static unsigned int sections_of(const struct search *search, const struct function *function)
{
	return function ? node_of(search, function)->sections : 0;
}

/* NOLINTNEXTLINE(misc-no-recursion): calls nest. */
static void lift_sections(const struct search *search, const struct function *function, int depth)
{
	struct node *node = node_of(search, function);
	unsigned int halves = 0;
	bool calls_whole = false;

	if (node->visited || depth == MAX_DEPTH)
		return;
	node->visited = true;
	for (const GSList *link = node->callees; link; link = link->next) {
		const struct function *callee = link->data;

		node_of(search, callee)->called = true;
		lift_sections(search, callee, depth + 1);
		if (is_half(sections_of(search, callee)))
			halves |= sections_of(search, callee);
		else
			calls_whole |= callee->sections != 0;
	}
	/* A section can be checked twice, so a callee that has checked it may leave it open. */
	if (halves == SECTION_ENDS && calls_whole)
		halves = BOTH;
	node->sections = halves | (function->sections & BOTH);
}

static bool decode_at(const struct binary *binary, uint64_t offset, struct instruction *instruction)
{
	uint64_t address = binary->text + offset;
	const struct section *section = binary_section_at(binary, address);
	const uint8_t *bytes = binary_bytes(binary, address, 1);
	struct decoder *decoder;
	bool decoded;

	if (!bytes)
		return false;
	decoder = decoder_new(bytes, section->address + section->size - address, address, false);
	decoded = decoder_next(decoder, instruction);
	decoder_free(decoder);
	return decoded;
}

static bool ends_section(const struct search *search, const struct function *callee, bool only_half)
{
	unsigned int sections = sections_of(search, callee);

	return only_half ? sections == SECTION_ENDS : sections & SECTION_ENDS;
}

/* Whether some path through the caller leads from @call to a call that can end its section. */
static bool reaches_end(const struct search *search, const struct call *call)
{
	g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
	g_autoptr(GArray) todo = g_array_new(FALSE, FALSE, sizeof(uint64_t));
	bool only_half = !is_half(sections_of(search, call->callee));
	const struct binary *binary = search->map->binary;
	uint64_t at = call->next;

	g_array_append_val(todo, at);
	for (unsigned int i = 0; i < todo->len; i++) {
		struct instruction instruction;
		const struct function *target;

		at = g_array_index(todo, uint64_t, i);
		if (map_function(search->map, at) != call->caller ||
		    !g_hash_table_add(seen, &search->map->bytes[at]) ||
		    !decode_at(binary, at, &instruction))
			continue;
		at += instruction.site.length;
		if (!instruction.ends_path)
			g_array_append_val(todo, at);
		if (instruction.kind != INSTRUCTION_CALL && instruction.kind != INSTRUCTION_JUMP)
			continue;
		at = instruction.target - binary->text;
		target = map_function(search->map, at);
		if (target == call->caller)
			g_array_append_val(todo, at);
		else if (ends_section(search, target, only_half))
			return true;
	}
	return false;
}

static bool spans_section(const struct search *search, const struct call *call)
{
	unsigned int sections = sections_of(search, call->callee);

	if (!sections)
		return false;
	/* GCC copies code, so this count proves no open section, and goes up only one call. */
	if (call->callee->sections & SECTION_BEGINS_MORE)
		return true;
	if (is_half(sections) && call->caller->import)
		return true;
	return sections & SECTION_BEGINS && !call->is_tail &&
	       (is_half(sections) || sections_of(search, call->caller)) && reaches_end(search, call);
}

/* A tail call takes an annotated caller off the stack, so the callee is annotated instead. */
static bool annotate_tail_calls(const struct search *search)
{
	bool changed = false;

	for (unsigned int i = 0; i < search->calls->len; i++) {
		const struct call *call = &g_array_index(search->calls, struct call, i);
		struct function *callee = call->callee;
		bool ends;

		if (!call->is_tail || !callee)
			continue;
		ends = sections_of(search, callee) == SECTION_ENDS || callee->import;
		if (call->caller->inherits && !callee->inherits)
			changed = callee->inherits = true;
		if ((callee->inherits || (ends && call->caller->flags & BYTE_ANNOTATED_CALL)) &&
		    (callee->flags & BYTE_ANNOTATED) != BYTE_ANNOTATED) {
			callee->flags |= BYTE_ANNOTATED;
			changed = true;
		}
	}
	return changed;
}

static void find_imports(struct search *search)
{
	const struct map *map = search->map;

	for (unsigned int i = 0; i < map->binary->symbols->len; i++) {
		struct symbol *symbol = &g_array_index(map->binary->symbols, struct symbol, i);

		if (binary_section_at(map->binary, symbol->address))
			continue;
		if (g_hash_table_contains(map->foreign, symbol->name))
			g_hash_table_add(search->imports, &symbol->address);
		else if (globs_match(arch_call_thunks, symbol->name))
			g_hash_table_add(search->thunks, &symbol->address);
	}
	for (unsigned int i = 0; i < map->functions->len; i++)
		search->pointers_open |= is_half(search->nodes[i].sections) && !search->nodes[i].called;
}

/* A number for the unknown function that @call leads to, or 0. Each indirect call has its own. */
static uint64_t import_of(const struct search *search, const struct call *call)
{
	if (call->callee)
		return call->callee->import == MANY_IMPORTS ? 0 : call->callee->import;
	if (call->is_indirect || g_hash_table_contains(search->thunks, &call->target))
		return search->pointers_open ? call->next : 0;
	return g_hash_table_contains(search->imports, &call->target) ? call->target : 0;
}

/* Of two unknown functions, one may begin a section and the other end it. */
static bool lift_imports(const struct search *search)
{
	bool changed = false;

	for (unsigned int i = 0; i < search->calls->len; i++) {
		const struct call *call = &g_array_index(search->calls, struct call, i);
		struct function *caller = call->caller;
		uint64_t import = import_of(search, call);

		if (!import || caller->import == import || caller->import == MANY_IMPORTS)
			continue;
		if (caller->import)
			caller->flags |= BYTE_ANNOTATED;
		caller->import = caller->import ? MANY_IMPORTS : import;
		changed = true;
	}
	return changed;
}

void sections_annotate(struct map *map, const GArray *calls)
{
	g_autoptr(GHashTable) imports = g_hash_table_new(g_int64_hash, g_int64_equal);
	g_autoptr(GHashTable) thunks = g_hash_table_new(g_int64_hash, g_int64_equal);
	struct search search = {
		.map = map,
		.calls = calls,
		.nodes = g_new0(struct node, map->functions->len + 1),
		.imports = imports,
		.thunks = thunks,
	};

	for (unsigned int i = 0; i < calls->len; i++) {
		const struct call *call = &g_array_index(calls, struct call, i);
		struct node *node = node_of(&search, call->caller);

		if (call->callee)
			node->callees = g_slist_prepend(node->callees, call->callee);
	}
	for (unsigned int i = 0; i < map->functions->len; i++)
		lift_sections(&search, &g_array_index(map->functions, struct function, i), 0);
	if (map->binary->module)
		find_imports(&search);
	while (map->binary->module && lift_imports(&search))
		;
	for (unsigned int i = 0; i < calls->len; i++) {
		const struct call *call = &g_array_index(calls, struct call, i);

		if (!(call->caller->flags & BYTE_ANNOTATED_CALL) && spans_section(&search, call))
			call->caller->flags |= BYTE_ANNOTATED;
	}
	while (annotate_tail_calls(&search))
		;
	for (unsigned int i = 0; i < map->functions->len; i++) {
		struct function *function = &g_array_index(map->functions, struct function, i);

		if (is_half(search.nodes[i].sections) || function->import)
			function->sections |= SECTION_PASSES_ON;
		g_slist_free(search.nodes[i].callees);
	}
	g_free(search.nodes);
}
