// SPDX-License-Identifier: GPL-2.0
/* Looks macros up in GCC's line table, and adds the uses that only the text shows. */

#include "source_macros.hh"

#include "decls.hh"

/* A macro that is expanded in another's argument is not among the expansion points. */
bool comes_from_macro(const gimple *stmt, const char *patterns)
{
	std::vector<location_t> pending = { gimple_location(stmt) };
	std::set<location_t> seen;

	while (!pending.empty()) {
		const location_t location = get_pure_location(pending.back());

		pending.pop_back();
		if (!linemap_location_from_macro_expansion_p(line_table, location) ||
		    !seen.insert(location).second)
			continue;

		const line_map_macro *map = linemap_check_macro(linemap_lookup(line_table, location));

		if (matches_any(patterns, linemap_map_get_macro_name(map)))
			return true;
		pending.push_back(expansion_point(map));
		pending.push_back(linemap_macro_map_loc_unwind_toward_spelling(line_table, map, location));
	}
	return false;
}

const std::vector<macro_use> &uses_in_source(const char *patterns)
{
	static std::map<std::string, std::vector<macro_use>> known;
	auto [entry, is_new] = known.try_emplace(patterns);
	std::map<place, bool> is_direct;

	if (!is_new)
		return entry->second;

	const std::set<std::string> stand_ins = stand_ins_for(patterns);

	is_direct = find_in_text(patterns);
	for (unsigned int i = 0; i < LINEMAPS_MACRO_USED(line_table); i++) {
		const line_map_macro *map = LINEMAPS_MACRO_MAP_AT(line_table, (int)i);

		if (!matches_any(patterns, linemap_map_get_macro_name(map)) &&
		    !stand_ins.count(linemap_map_get_macro_name(map)))
			continue;

		const expanded_location at = expand_location(expansion_point(map));

		if (!is_kernel_file(at.file))
			is_direct.try_emplace({ at.file, at.line, at.column }, false);
	}

	for (const auto &[use, direct] : is_direct)
		entry->second.push_back({ std::get<0>(use), std::get<1>(use), std::get<2>(use),
					  argument_of(use, 0), direct });
	return entry->second;
}

std::vector<macro_use> uses_in_function(const char *patterns)
{
	std::vector<macro_use> uses;

	for (const macro_use &use : uses_in_source(patterns))
		if (use.line >= DECL_SOURCE_LINE(current_function_decl) &&
		    use.line <= LOCATION_LINE(cfun->function_end_locus) &&
		    use.file == DECL_SOURCE_FILE(current_function_decl))
			uses.push_back(use);
	return uses;
}

bool is_beside_else(const gimple *stmt)
{
	const expanded_location at = expand_location(gimple_location(stmt));
	const std::string file = at.file ?: "";
	const std::vector<std::string> &lines = lines_of(file);

	for (const int index : { at.line - 2, at.line })
		if ((size_t)index < lines.size() && startswith(lines[index].c_str(), "#else"))
			return true;
	return false;
}
