// SPDX-License-Identifier: GPL-2.0
/* Searches the source for annotations that leave no trace in DWARF without KCSAN. */

#include <string.h>

#include "pattern.h"
#include "scan.h"

struct scanner {
	const char * const *roots;
	GPtrArray *racy_names;	/* interned */
};

/* A position in a file's text, which does not end with a NUL. */
struct cursor {
	struct file *file;
	const char *start;
	const char *end;
	const char *at;
	unsigned int line;
};

enum reach {
	THE_LINE,
	NEXT_STATEMENT,
	THE_FUNCTION,
	THE_DECLARED,	/* the function, and each that names what is declared here */
};

static const struct rule {
	const char *word;
	enum reach reach;
	unsigned int flags;
} rules[] = {
	{ "volatile", THE_LINE, LINE_MARKED },
	{ "__volatile__", THE_LINE, LINE_MARKED },
	{ "asm", THE_LINE, LINE_ASSEMBLY },
	{ "asm_inline", THE_LINE, LINE_ASSEMBLY },
	{ "__asm__", THE_LINE, LINE_ASSEMBLY },
	{ "__READ_ONCE", THE_LINE, LINE_MARKED },
	{ "__WRITE_ONCE", THE_LINE, LINE_MARKED },
	/* The other atomic built-ins become locked instructions, which the decoder finds. */
	{ "__atomic_load", THE_LINE, LINE_MARKED },
	{ "__atomic_load_n", THE_LINE, LINE_MARKED },
	{ "__atomic_store", THE_LINE, LINE_MARKED },
	{ "__atomic_store_n", THE_LINE, LINE_MARKED },
	{ "__sync_lock_release", THE_LINE, LINE_MARKED },
	{ "data_race", THE_LINE, LINE_ANNOTATED | LINE_FUNCTION_ACCESSES },
	{ "ASSERT_EXCLUSIVE_BITS", NEXT_STATEMENT, LINE_ANNOTATED },
	{ "kcsan_atomic_next", THE_FUNCTION, LINE_FUNCTION_ACCESSES | LINE_FUNCTION_CALLS },
	{ "kcsan_disable_current", THE_FUNCTION, LINE_FUNCTION_ACCESSES | LINE_FUNCTION_CALLS },
	{ "kcsan_flat_atomic_begin", THE_FUNCTION, LINE_FUNCTION_ACCESSES | LINE_FUNCTION_CALLS },
	{ "kcsan_nestable_atomic_begin", THE_FUNCTION, LINE_FUNCTION_ACCESSES | LINE_FUNCTION_CALLS },
	{ "__no_kcsan", THE_DECLARED, LINE_FUNCTION_ACCESSES },
	{ "__data_racy", THE_DECLARED, LINE_FUNCTION_ACCESSES },
};

/* Skip the headers that define the annotations: their stubs are inlined everywhere. */
static const char * const definitions[] = {
	"include/linux/compiler*.h", "include/linux/kcsan*.h", "include/linux/seqlock.h", NULL
};

struct scanner *scanner_new(const char * const *roots)
{
	struct scanner *scanner = g_new(struct scanner, 1);

	scanner->roots = roots;
	scanner->racy_names = g_ptr_array_new();
	return scanner;
}

void scanner_free(struct scanner *scanner)
{
	g_ptr_array_unref(scanner->racy_names);
	g_free(scanner);
}

static bool in_word(char c)
{
	return g_ascii_isalnum(c) || c == '_';
}

static struct cursor cursor_new(struct file *file)
{
	const char *text = g_mapped_file_get_contents(file->text) ?: "";

	return (struct cursor){ file, text, text + g_mapped_file_get_length(file->text), text, 1 };
}

static void move_to(struct cursor *cursor, const char *to)
{
	const char *at = cursor->at;

	while ((at = memchr(at, '\n', to - at))) {
		cursor->line++;
		at++;
	}
	cursor->at = to;
}

static bool in_comment_or_directive(const struct cursor *cursor)
{
	const char *at = memrchr(cursor->start, '\n', cursor->at - cursor->start);

	at = at ? at + 1 : cursor->start;
	while (*at == ' ' || *at == '\t')
		at++;
	return *at == '#' || *at == '/' || (*at == '*' && at[1] == ' ');
}

/* Moves to just after the next use of @word. */
static bool find_word(struct cursor *cursor, const char *word)
{
	size_t length = strlen(word);
	const char *hit;

	while ((hit = memmem(cursor->at, cursor->end - cursor->at, word, length))) {
		move_to(cursor, hit + length);
		if ((hit == cursor->start || !in_word(hit[-1])) &&
		    (cursor->at == cursor->end || !in_word(*cursor->at)) &&
		    !in_comment_or_directive(cursor))
			return true;
	}
	return false;
}

/* Flags the lines from @first to that of the @count'th @text after the cursor. */
static void flag_until(struct cursor cursor, unsigned int first, const char *text, int count,
		       unsigned int flags)
{
	while (count--) {
		const char *hit = memmem(cursor.at, cursor.end - cursor.at, text, strlen(text));

		move_to(&cursor, hit ? hit + strlen(text) : cursor.end);
	}
	for (unsigned int line = first; line <= cursor.line; line++)
		file_set(cursor.file, line, flags);
}

/* A function reaches from one closing brace in the first column to the next. */
static void flag_function(const struct cursor *cursor, unsigned int flags)
{
	unsigned int first = cursor->line;

	for (const char *at = cursor->at - 1; at > cursor->start; at--) {
		if (at[-1] != '\n')
			continue;
		if (*at == '}') {
			first++;
			break;
		}
		first--;
	}
	flag_until(*cursor, MIN(first, cursor->line), "\n}", 1, flags);
}

static void add_name(struct scanner *scanner, const char *start, const char *end)
{
	g_autofree char *copy = g_strndup(start, end - start);
	const char *name = g_intern_string(copy);

	if (!g_ptr_array_find(scanner->racy_names, name, NULL))
		g_ptr_array_add(scanner->racy_names, (void *)name);
}

/* A declared name is the last word, attributes aside, before one of "(,;=[:". */
static void add_declared(struct scanner *scanner, const struct cursor *cursor)
{
	const char *at = memrchr(cursor->start, '\n', cursor->at - cursor->start) ?: cursor->start;
	const char *name = NULL, *name_end = NULL;

	for (; at < cursor->end && *at != '{'; at++) {
		const char *word = at;

		while (at < cursor->end && in_word(*at))
			at++;
		if (at == cursor->end)
			return;
		if (at > word && (!name || *at == '(' || word[0] != '_' || word[1] != '_')) {
			name = word;
			name_end = at;
		}
		if (!name || !strchr("(,;=[:", *at))
			continue;
		/* A function definition is flagged itself, and its callers stay checked. */
		if (*at == '(' && memchr(at, '{', (memchr(at, ';', cursor->end - at) ?:
						   (const void *)cursor->end) - (const void *)at))
			return;
		add_name(scanner, name, name_end);
		name = NULL;
		if (*at != ',')
			return;
	}
}

/* In "asm volatile", the word qualifies no access. */
static bool ends_asm_volatile(const struct cursor *cursor)
{
	static const char text[] = "asm volatile";

	return (size_t)(cursor->at - cursor->start) >= strlen(text) &&
	       !memcmp(cursor->at - strlen(text), text, strlen(text));
}

static void apply_rule(struct scanner *scanner, struct file *file, const struct rule *rule)
{
	struct cursor cursor = cursor_new(file);

	while (find_word(&cursor, rule->word)) {
		if (ends_asm_volatile(&cursor))
			continue;
		if (rule->reach == THE_LINE)
			file_set(file, cursor.line, rule->flags);
		else if (rule->reach == NEXT_STATEMENT)
			flag_until(cursor, cursor.line, ";", 2, rule->flags);
		else
			flag_function(&cursor, rule->flags);
		if (rule->reach == THE_DECLARED)
			add_declared(scanner, &cursor);
	}
}

static void seek_racy_names(const struct scanner *scanner, struct file *file)
{
	for (; file->names_sought < scanner->racy_names->len; file->names_sought++) {
		struct cursor cursor = cursor_new(file);

		while (find_word(&cursor, scanner->racy_names->pdata[file->names_sought]))
			flag_function(&cursor, LINE_FUNCTION_ACCESSES);
	}
}

static bool makefile_exempts(const char *path)
{
	static const char * const names[] = { "Kbuild", "Makefile" };
	g_autofree char *directory = g_path_get_dirname(path);
	g_autofree char *base = g_path_get_basename(path);
	g_autofree char *stem = g_regex_escape_string(base, (int)strlen(base) - 2);
	g_autofree char *rule = NULL;

	rule = g_strdup_printf("^\\s*KCSAN_SANITIZE(_%s\\.o)?\\s*[:?]?=\\s*n\\b", stem);
	for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
		g_autofree char *makefile = g_build_filename(directory, names[i], NULL);
		g_autofree char *text = NULL;

		if (g_file_get_contents(makefile, &text, NULL, NULL))
			return strstr(text, "KCSAN_SANITIZE") &&
			       g_regex_match_simple(rule, text, G_REGEX_MULTILINE | G_REGEX_RAW, 0);
	}
	return false;
}

static void open_text(const struct scanner *scanner, struct file *file)
{
	for (const char * const *root = scanner->roots; *root && !file->text; root++) {
		g_autofree char *path = g_build_filename(*file->path == '/' ? "" : *root,
							 file->path, NULL);

		if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
			continue;
		file->text = g_mapped_file_new(path, FALSE, NULL);
		if (g_str_has_suffix(path, ".c") && makefile_exempts(path))
			file->flags |= LINE_FUNCTION_ACCESSES;
	}
}

void scanner_scan(struct scanner *scanner, const GPtrArray *files)
{
	for (unsigned int i = 0; i < files->len; i++) {
		struct file *file = files->pdata[i];

		if (file->scanned)
			continue;
		file->scanned = true;
		if (!globs_match(definitions, file->path))
			open_text(scanner, file);
		for (size_t j = 0; file->text && j < G_N_ELEMENTS(rules); j++)
			apply_rule(scanner, file, &rules[j]);
	}
	for (unsigned int i = 0; i < files->len; i++) {
		struct file *file = files->pdata[i];

		if (file->text)
			seek_racy_names(scanner, file);
	}
}
