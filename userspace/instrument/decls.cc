// SPDX-License-Identifier: GPL-2.0
/* Answers questions about declarations and types from their names, attributes and files. */

#include "decls.hh"

bool matches_any(const char *patterns, const char *name)
{
	for (const char *next = patterns; *next; next += strspn(next, " ")) {
		std::string pattern(next, strcspn(next, " "));

		if (!fnmatch(pattern.c_str(), name, 0))
			return true;
		next += pattern.size();
	}
	return false;
}

HOST_WIDE_INT bit_offset_of(tree member)
{
	return tree_fits_shwi_p(DECL_FIELD_OFFSET(member)) ? int_bit_position(member) : 0;
}

HOST_WIDE_INT offset_of(tree member)
{
	return bit_offset_of(member) / BITS_PER_UNIT;
}

bool is_bit_field(tree ref)
{
	return TREE_CODE(ref) == BIT_FIELD_REF ||
	       (TREE_CODE(ref) == COMPONENT_REF && DECL_BIT_FIELD(TREE_OPERAND(ref, 1)));
}

bool is_external(const gcall *call)
{
	tree callee = gimple_call_fndecl(call);

	return !gimple_call_internal_p(call) &&
	       (!callee || (!DECL_STRUCT_FUNCTION(callee) && !fndecl_built_in_p(callee)));
}

/* The top of the kernel's source, with its slash, found by a header that instrument.h includes. */
static std::string find_kernel_tree(void)
{
	for (unsigned int i = 0; i < LINEMAPS_ORDINARY_USED(line_table); i++) {
		const char *file = LINEMAPS_ORDINARY_MAP_AT(line_table, (int)i)->to_file;

		if (const char *tail = file ? strstr(file, "include/linux/kcsan-checks.h") : NULL)
			return std::string(file, tail);
	}
	return "";
}

bool is_kernel_file(const char *file)
{
	static const std::string tree = find_kernel_tree();
	static std::map<std::string, bool> known;

	if (!file || strstr(file, "include/asm"))
		return true;

	auto [entry, is_new] = known.try_emplace(file, false);

	/* A module may have folders of these names for headers of its own. */
	for (const char *place : { "include/linux/", "include/net/", "include/vdso/" })
		if (const char *tail = is_new ? strstr(file, place) : NULL)
			entry->second = !access((tree + tail).c_str(), F_OK);
	return entry->second;
}

bool is_from_kernel(tree decl)
{
	return is_kernel_file(DECL_SOURCE_FILE(DECL_ORIGIN(decl)));
}

bool is_from_kernel_macro(tree decl)
{
	location_t location = DECL_SOURCE_LOCATION(DECL_ORIGIN(decl));

	return from_macro_expansion_at(location) &&
	       is_kernel_file(LOCATION_FILE(linemap_resolve_location(line_table, location,
							LRK_MACRO_DEFINITION_LOCATION, NULL)));
}

std::vector<tree> functions_around(const gimple *stmt)
{
	std::vector<tree> functions;

	for (tree block = gimple_block(stmt); block && TREE_CODE(block) == BLOCK;
	     block = BLOCK_SUPERCONTEXT(block)) {
		tree origin = inlined_function_outer_scope_p(block) ? block_ultimate_origin(block) :
								      NULL_TREE;

		if (origin && TREE_CODE(origin) == FUNCTION_DECL)
			functions.push_back(origin);
	}
	functions.push_back(DECL_ORIGIN(current_function_decl));
	return functions;
}

bool has_tag(tree type, const char *tag)
{
	tree name = TYPE_IDENTIFIER(TYPE_MAIN_VARIANT(type));

	return name && id_equal(name, tag);
}

bool is_typedef(tree type, const char *patterns)
{
	return TYPE_NAME(type) && TREE_CODE(TYPE_NAME(type)) == TYPE_DECL && DECL_NAME(TYPE_NAME(type)) &&
	       matches_any(patterns, IDENTIFIER_POINTER(DECL_NAME(TYPE_NAME(type))));
}

bool is_deferred_work(tree type)
{
	for (const char *tag : { "work_struct", "delayed_work", "timer_list", "hrtimer",
				 "tasklet_struct", "irq_work" })
		if (has_tag(type, tag))
			return true;
	return false;
}

const char *callee_name(const gcall *call)
{
	tree callee = gimple_call_fndecl(call);

	return callee && DECL_NAME(callee) ? IDENTIFIER_POINTER(DECL_NAME(callee)) : "";
}

bool is_instrumented(tree function)
{
	tree excluded = lookup_attribute("no_sanitize", DECL_ATTRIBUTES(function));

	return !(excluded && (tree_to_uhwi(TREE_VALUE(excluded)) & SANITIZE_THREAD)) &&
	       !lookup_attribute("naked", DECL_ATTRIBUTES(function));
}
