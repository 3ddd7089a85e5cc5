// SPDX-License-Identifier: GPL-2.0
/* Looks accesses up in lockless.def, by their variable, their member and their functions. */

#include "lockless.hh"

#include "decls.hh"
#include "models.hh"
#include "source_macros.hh"

enum what { NOTHING, READS, ELEMENTS, WRITES, ALL, HELPERS };

static const struct {
	const char *names;
	enum what what;
} rows[] = {
#define LOCKLESS(names, what) { names, what },
#include "../../kmod/abi/lockless.def"
};

/*
 * The name by which a row knows @decl, or "" if no row is meant for it. A member comes with the
 * @object that it is taken from, and a function with none.
 */
static std::string row_name(tree decl, tree object)
{
	std::string name = DECL_NAME(decl) ? IDENTIFIER_POINTER(DECL_NAME(decl)) : "";

	if (VAR_P(decl))
		return "&" + name;
	if (!object)
		return is_from_kernel(decl) || is_from_kernel_macro(decl) ? name : "";

	/* A member of an anonymous struct or union goes by the struct around that. */
	while (TREE_CODE(object) == COMPONENT_REF && !DECL_NAME(TREE_OPERAND(object, 1)))
		object = TREE_OPERAND(object, 0);

	tree tag = TYPE_IDENTIFIER(TYPE_MAIN_VARIANT(TREE_TYPE(object)));

	return tag ? IDENTIFIER_POINTER(tag) + ("." + name) : "";
}

static enum what row_for(tree decl, tree object = NULL_TREE)
{
	static std::map<unsigned int, enum what> known;
	auto [entry, is_new] = known.try_emplace(DECL_UID(decl), NOTHING);

	if (is_new) {
		const std::string name = row_name(decl, object);
		const bool is_function = TREE_CODE(decl) == FUNCTION_DECL;

		/* A pattern for functions must not match a variable or a member by its wildcard. */
		for (const auto &row : rows)
			if (is_function == !strpbrk(row.names, "&.#") && matches_any(row.names, name.c_str()))
				entry->second = row.what;
	}
	return entry->second;
}

static enum what row_around(const gimple *stmt, tree ref)
{
	tree base = get_base_address(ref);

	if (TREE_CODE(ref) == COMPONENT_REF && row_for(TREE_OPERAND(ref, 1), TREE_OPERAND(ref, 0)))
		return row_for(TREE_OPERAND(ref, 1), TREE_OPERAND(ref, 0));
	if (base && VAR_P(base) && row_for(base))
		return row_for(base);

	for (const auto &row : rows)
		if (row.names[0] == '#' && comes_from_macro(stmt, row.names + 1))
			return row.what;
	for (tree function : functions_around(stmt))
		if (row_for(function))
			return model_around(stmt) ? NOTHING : row_for(function);
	return NOTHING;
}

enum lockless lockless_access(const gimple *stmt, tree ref, bool write)
{
	switch (row_around(stmt, ref)) {
	case READS:
		return write ? NOT_LOCKLESS : LOCKLESS_ACQUIRE;
	case ELEMENTS:
		if (TREE_CODE(ref) == COMPONENT_REF)
			return NOT_LOCKLESS;
		return write ? LOCKLESS_IGNORED : LOCKLESS_ACQUIRE;
	case WRITES:
		return write ? LOCKLESS_MARKED : NOT_LOCKLESS;
	case ALL:
		return LOCKLESS_IGNORED;
	case HELPERS:
		return is_from_kernel(functions_around(stmt).front()) ? LOCKLESS_IGNORED : NOT_LOCKLESS;
	default:
		return NOT_LOCKLESS;
	}
}
