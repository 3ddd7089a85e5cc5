// SPDX-License-Identifier: GPL-2.0
/* Looks macros up in GCC's line table, and in the text of the source. */

#include "source_macros.hh"

#include "decls.hh"

/* Where a macro's name is. Lines and columns count from 1. */
using place = std::tuple<std::string, int, int>;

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

static const std::vector<std::string> &lines_of(const std::string &path)
{
	static std::map<std::string, std::vector<std::string>> known;
	auto [entry, is_new] = known.try_emplace(path, 1);
	FILE *file = is_new ? fopen(path.c_str(), "r") : NULL;

	if (file) {
		for (int byte; (byte = getc(file)) != EOF;)
			if (byte == '\n')
				entry->second.emplace_back();
			else
				entry->second.back() += (char)byte;
		(void)fclose(file);
	}
	return entry->second;
}

/* The line table has nothing of the lines that the preprocessor has skipped. */
static void find_in_text(const char *patterns, std::set<place> &places)
{
	int number = 0;

	for (const std::string &line : lines_of(main_input_filename)) {
		number++;
		for (size_t end = line.find('('); end != std::string::npos; end = line.find('(', end + 1)) {
			size_t start = end;

			while (start && ISIDNUM(line[start - 1]))
				start--;
			if (matches_any(patterns, line.substr(start, end - start).c_str()))
				places.emplace(main_input_filename, number, (int)start + 1);
		}
	}
}

static const std::set<place> &uses_of(const char *patterns)
{
	static std::map<std::string, std::set<place>> known;
	auto [entry, is_new] = known.try_emplace(patterns);

	if (!is_new)
		return entry->second;

	find_in_text(patterns, entry->second);
	for (unsigned int i = 0; i < LINEMAPS_MACRO_USED(line_table); i++) {
		const line_map_macro *map = LINEMAPS_MACRO_MAP_AT(line_table, (int)i);

		if (!matches_any(patterns, linemap_map_get_macro_name(map)))
			continue;

		const expanded_location at = expand_location(expansion_point(map));

		if (!is_kernel_file(at.file))
			entry->second.emplace(at.file, at.line, at.column);
	}
	return entry->second;
}

bool source_uses_macro(const char *patterns)
{
	return !uses_of(patterns).empty();
}

static std::string first_argument(const place &use)
{
	const auto &[file, number, column] = use;
	const std::vector<std::string> &lines = lines_of(file);
	size_t from = column - 1;
	std::string text;
	int depth = 0;

	for (size_t line = number - 1; line < lines.size(); line++, from = 0) {
		for (const char letter : lines[line].substr(std::min(from, lines[line].size()))) {
			if (depth == 1 && (letter == ',' || letter == ')'))
				return text;
			if (depth && !ISSPACE(letter))
				text += letter;
			depth += (letter == '(') - (letter == ')');
		}
	}
	return text;
}

macro_arguments arguments_in_function(const char *patterns)
{
	macro_arguments arguments;

	for (const place &use : uses_of(patterns))
		if (std::get<0>(use) == DECL_SOURCE_FILE(current_function_decl) &&
		    std::get<1>(use) >= DECL_SOURCE_LINE(current_function_decl) &&
		    std::get<1>(use) <= LOCATION_LINE(cfun->function_end_locus))
			arguments.emplace(first_argument(use), std::get<2>(use));
	return arguments;
}

bool is_beside_else(const gimple *stmt)
{
	const expanded_location at = expand_location(gimple_location(stmt));
	const std::vector<std::string> &lines = lines_of(at.file ?: "");

	for (const int index : { at.line - 2, at.line })
		if ((size_t)index < lines.size() && startswith(lines[index].c_str(), "#else"))
			return true;
	return false;
}
