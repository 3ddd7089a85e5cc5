// SPDX-License-Identifier: GPL-2.0
/* Looks macro expansions up in GCC's line table. */

#include "source_macros.hh"

#include "decls.hh"

bool comes_from_macro(const gimple *stmt, const char *patterns)
{
	location_t location = get_pure_location(gimple_location(stmt));

	while (linemap_location_from_macro_expansion_p(line_table, location)) {
		const line_map_macro *map = linemap_check_macro(linemap_lookup(line_table, location));

		if (matches_any(patterns, linemap_map_get_macro_name(map)))
			return true;
		location = get_pure_location(expansion_point(map));
	}
	return false;
}

/* Where the module's own source expands such macros. */
static const std::vector<expanded_location> &expansions_of(const char *patterns)
{
	static std::map<std::string, std::vector<expanded_location>> known;
	auto [entry, is_new] = known.try_emplace(patterns);

	for (unsigned int i = 0; is_new && i < LINEMAPS_MACRO_USED(line_table); i++) {
		const line_map_macro *map = LINEMAPS_MACRO_MAP_AT(line_table, (int)i);

		if (matches_any(patterns, linemap_map_get_macro_name(map)) &&
		    !is_kernel_file(LOCATION_FILE(expansion_point(map))))
			entry->second.push_back(expand_location(expansion_point(map)));
	}
	return entry->second;
}

bool source_uses_macro(const char *patterns)
{
	return !expansions_of(patterns).empty();
}

static bool is_in_function(const expanded_location &place)
{
	return !strcmp(place.file, DECL_SOURCE_FILE(current_function_decl)) &&
	       place.line >= DECL_SOURCE_LINE(current_function_decl) &&
	       place.line <= LOCATION_LINE(cfun->function_end_locus);
}

bool function_uses_macro(const char *patterns)
{
	for (const expanded_location &place : expansions_of(patterns))
		if (is_in_function(place))
			return true;
	return false;
}

/* The text of the first argument of the macro that is expanded at @place. */
static std::string first_argument(const expanded_location &place)
{
	FILE *file = fopen(place.file, "r");
	int line = 1, column = 0, depth = 0;
	std::string text;

	if (!file)
		return text;
	for (int byte; (byte = getc(file)) != EOF; line += byte == '\n') {
		if (line < place.line || ++column < place.column)
			continue;
		if (depth == 1 && (byte == ',' || byte == ')'))
			break;
		if (depth)
			text += (char)byte;
		depth += (byte == '(' || byte == '[') - (byte == ')' || byte == ']');
	}
	(void)fclose(file);
	return text;
}

std::set<std::string> arguments_in_function(const char *patterns)
{
	std::set<std::string> arguments;

	for (const expanded_location &place : expansions_of(patterns))
		if (is_in_function(place))
			arguments.insert(first_argument(place));
	return arguments;
}

std::set<std::string> members_given_to(const char *patterns)
{
	std::set<std::string> members;

	for (const expanded_location &place : expansions_of(patterns)) {
		std::string name, last;
		int subscripts = 0;

		for (const char letter : first_argument(place) + " ") {
			subscripts += (letter == '[') - (letter == ']');
			if (ISIDNUM(letter) && !subscripts) {
				name += letter;
				continue;
			}
			if (!name.empty() && name != "dep_map")
				last = name;
			name.clear();
		}
		if (!last.empty())
			members.insert(last);
	}
	return members;
}
