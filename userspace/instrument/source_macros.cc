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

/* Blanks comments, which keeps the columns of the rest. */
static void blank_comments(std::string &text)
{
	for (size_t at = 0; (at = text.find_first_of("/\"'", at)) != std::string::npos;) {
		const bool is_line = !text.compare(at, 2, "//");
		size_t end = at + 1;

		if (is_line || !text.compare(at, 2, "/*")) {
			end = std::min(text.find(is_line ? "\n" : "*/", at + 2), text.size());
			for (size_t i = at; i < end + (is_line ? 0 : 2) && i < text.size(); i++)
				text[i] = text[i] == '\n' ? '\n' : ' ';
		} else if (text[at] == '"' || text[at] == '\'') {
			while (end < text.size() && text[end] != text[at] && text[end] != '\n')
				end += text[end] == '\\' ? 2 : 1;
			end++;
		}
		at = end;
	}
}

static const std::vector<std::string> &lines_of(const std::string &path)
{
	static std::map<std::string, std::vector<std::string>> known;
	auto [entry, is_new] = known.try_emplace(path, 1);
	FILE *file = is_new ? fopen(path.c_str(), "r") : NULL;
	std::string text;

	if (!file)
		return entry->second;

	for (int byte; (byte = getc(file)) != EOF;)
		text += (char)byte;
	(void)fclose(file);
	blank_comments(text);
	for (const char letter : text)
		if (letter == '\n')
			entry->second.emplace_back();
		else
			entry->second.back() += letter;
	return entry->second;
}

/* The source file, and the headers of the module's own that it includes. */
static std::set<std::string> own_files(void)
{
	std::set<std::string> files;

	for (unsigned int i = 0; i < LINEMAPS_ORDINARY_USED(line_table); i++) {
		const char *file = LINEMAPS_ORDINARY_MAP_AT(line_table, (int)i)->to_file;

		if (file && !is_kernel_file(file))
			files.insert(file);
	}
	return files;
}

/* Each name that a parenthesis follows. The line table has nothing of the lines that were skipped. */
static std::map<std::string, std::set<place>> find_calls_in_text(void)
{
	std::map<std::string, std::set<place>> calls;

	for (const std::string &file : own_files()) {
		int number = 0;

		for (const std::string &line : lines_of(file)) {
			number++;
			for (size_t end = 0; (end = line.find('(', end + 1)) != std::string::npos;) {
				size_t start = end;

				while (start && ISIDNUM(line[start - 1]))
					start--;
				calls[line.substr(start, end - start)].emplace(file, number, (int)start + 1);
			}
		}
	}
	return calls;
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

const std::vector<macro_use> &uses_in_source(const char *patterns)
{
	static const std::map<std::string, std::set<place>> calls = find_calls_in_text();
	static std::map<std::string, std::vector<macro_use>> known;
	auto [entry, is_new] = known.try_emplace(patterns);
	std::map<place, bool> is_direct;

	if (!is_new)
		return entry->second;

	for (const auto &[name, places] : calls)
		if (matches_any(patterns, name.c_str()))
			for (const place &use : places)
				is_direct[use] = true;

	for (unsigned int i = 0; i < LINEMAPS_MACRO_USED(line_table); i++) {
		const line_map_macro *map = LINEMAPS_MACRO_MAP_AT(line_table, (int)i);

		if (!matches_any(patterns, linemap_map_get_macro_name(map)))
			continue;

		const expanded_location at = expand_location(expansion_point(map));

		if (!is_kernel_file(at.file))
			is_direct.try_emplace({ at.file, at.line, at.column }, false);
	}

	for (const auto &[use, direct] : is_direct)
		entry->second.push_back({ std::get<0>(use), std::get<1>(use), std::get<2>(use),
					  first_argument(use), direct });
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
	const std::vector<std::string> &lines = lines_of(at.file ?: "");

	for (const int index : { at.line - 2, at.line })
		if ((size_t)index < lines.size() && startswith(lines[index].c_str(), "#else"))
			return true;
	return false;
}
