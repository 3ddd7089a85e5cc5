// SPDX-License-Identifier: GPL-2.0
/* Reads the source files, and indexes each name that a parenthesis follows. */

#include "source_text.hh"

#include "decls.hh"

/* An #if that tests for lockdep, with all its branches: what that defines, and all that it names. */
struct conditional {
	std::set<std::string> defined, called;
};

struct text_index {
	std::map<std::string, std::set<place>> calls;
	std::vector<conditional> conditionals;
};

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

const std::vector<std::string> &lines_of(const std::string &path)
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
	for (std::string &line : entry->second)
		line.erase(line.find_last_not_of(" \t\r") + 1);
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

static const char tests_for_lockdep[] = "*_LOCKDEP* *_DEBUG_LOCK_ALLOC* *_PROVE_LOCKING*";

/* The annotation that a call of @name in @line comes to. It is @conditional if it depends on lockdep. */
static std::string meaning_of(const std::string &name, const std::string &line, bool conditional)
{
	if (line.find("__lockdep_no_validate__") != std::string::npos)
		return "lockdep_set_novalidate_class";
	if (name == "IS_ENABLED" && matches_any(tests_for_lockdep, line.c_str()) && line[0] != '#')
		return TEST_FOR_LOCKDEP;
	if (conditional && matches_any(MASKING_CALLS, name.c_str()))
		return MASKING_FOR_LOCKDEP;
	return name;
}

/* Returns how many #ifs are open after @line, counted from the outermost that tests for lockdep. */
static int depth_after(const std::string &line, int depth)
{
	if (matches_any("#if* #?if*", line.c_str()))
		return depth + (depth || matches_any(tests_for_lockdep, line.c_str()));
	return depth - (depth && matches_any("#endif* #?endif*", line.c_str()));
}

static void note_in(conditional &conditional, const std::string &line, const std::string &name, bool first)
{
	conditional.called.insert(name);
	if (!first || !(ISIDST(line[0]) || matches_any("#define* #?define*", line.c_str())))
		return;

	conditional.defined.insert(name);
	if (matches_any("*[),]; *,", line.c_str()) && !matches_any("static* #*", line.c_str()) &&
	    ISLOWER(name[0]) && !matches_any("*assert* *held* *locked*", name.c_str()))
		conditional.called.insert(UNKNOWN_ANNOTATION);
}

static void index_file(text_index &index, const std::string &file)
{
	int number = 0, depth = 0;

	for (const std::string &line : lines_of(file)) {
		const int before = depth;

		number++;
		depth = line[0] == '#' ? depth_after(line, depth) : depth;
		if (depth && !before)
			index.conditionals.emplace_back();

		for (size_t end = 0; (end = line.find('(', end + 1)) != std::string::npos;) {
			size_t start = end;

			while (start && ISIDNUM(line[start - 1]))
				start--;
			if (start == end)
				continue;

			const std::string name = meaning_of(line.substr(start, end - start), line, depth);

			index.calls[name].emplace(file, number, (int)start + 1);
			if (depth)
				note_in(index.conditionals.back(), line, name, end == line.find('('));
		}
	}
}

static text_index index_own_files(void)
{
	text_index index;

	for (const std::string &file : own_files())
		index_file(index, file);
	return index;
}

static const text_index &own_index(void)
{
	static const text_index index = index_own_files();

	return index;
}

std::set<std::string> stand_ins_for(const char *patterns)
{
	std::set<std::string> stand_ins;

	for (const conditional &conditional : own_index().conditionals)
		if (std::any_of(conditional.called.begin(), conditional.called.end(),
				[&](const std::string &name) { return matches_any(patterns, name.c_str()); }))
			stand_ins.insert(conditional.defined.begin(), conditional.defined.end());
	return stand_ins;
}

std::map<place, bool> find_in_text(const char *patterns)
{
	const std::set<std::string> stand_ins = stand_ins_for(patterns);
	std::map<place, bool> uses;

	for (const auto &[name, places] : own_index().calls) {
		const bool direct = matches_any(patterns, name.c_str());

		if (direct || stand_ins.count(name))
			for (const place &use : places)
				uses[use] = direct;
	}
	return uses;
}

std::string argument_of(const place &use, int index)
{
	const auto &[file, number, column] = use;
	const std::vector<std::string> &lines = lines_of(file);
	size_t from = column - 1;
	std::string text;
	int depth = 0;

	for (size_t line = number - 1; line < lines.size(); line++, from = 0) {
		for (const char letter : lines[line].substr(std::min(from, lines[line].size()))) {
			const bool ends_argument = depth == 1 && (letter == ',' || letter == ')');

			if (ends_argument && (letter == ')' || !index--))
				return text;
			if (ends_argument)
				text.clear();
			else if (depth && !ISSPACE(letter))
				text += letter;
			depth += (letter == '(') - (letter == ')');
		}
	}
	return text;
}
