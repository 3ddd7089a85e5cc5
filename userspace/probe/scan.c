// SPDX-License-Identifier: GPL-2.0
/* Turns the effects of the source's words into flags for its lines. */

#include <string.h>

#include "effects.h"
#include "includes.h"
#include "scan.h"

struct scanner {
	struct effects effects;
	struct includes *includes;
	GHashTable *replaced;
};

/* A name that was declared with __data_racy or __no_kcsan. */
struct racy_name {
	struct word *word;
	unsigned int effects;
};

struct scanner *scanner_new(const char * const *roots)
{
	struct scanner *scanner = g_new(struct scanner, 1);

	effects_init(&scanner->effects);
	scanner->includes = includes_new(roots, scanner->effects.words);
	scanner->replaced = g_hash_table_new(g_str_hash, g_str_equal);
	return scanner;
}

void scanner_free(struct scanner *scanner)
{
	g_hash_table_unref(scanner->replaced);
	includes_free(scanner->includes);
	effects_clear(&scanner->effects);
	g_free(scanner);
}

static void add_racy_name(struct text *text, struct word *word, unsigned int effects)
{
	struct racy_name name = { word, effects };

	if (word && !g_str_has_prefix(word->name, "__attribute"))
		g_array_append_val(text->racy_names, name);
}

/* A declared name is the last word, attributes aside, before one of ",;=[:)". */
static void add_data(struct text *text, const struct token *token, const struct token *end)
{
	struct word *name = NULL;

	for (; token < end && token->kind != '{' && token->kind != '}'; token++) {
		if (token->kind == TOKEN_PARAMETER)
			name = NULL;
		else if (token->word && !token->word->rule &&
			 (!name || !g_str_has_prefix(token->word->name, "__")))
			name = token->word;
		if (!strchr(",;=[:)", token->kind))
			continue;
		add_racy_name(text, name, EFFECT_ACCESSES);
		name = NULL;
		if (token->kind != ',' && token->kind != ')')
			return;
	}
}

/* An attribute on a prototype holds for the definition. */
static void add_function(struct text *text, const struct token *token, const struct token *end)
{
	int depth = 0;

	for (; token + 1 < end && token->kind != '{' && token->kind != ';'; token++) {
		depth += (token->kind == '(') - (token->kind == ')');
		if (!depth && token->word && !token->word->macros && token[1].kind == '(')
			add_racy_name(text, token->word, EFFECT_UNCHECKED);
	}
}

static void find_racy_names(struct effects *effects, struct text *text, const GArray *tokens,
			    struct span span)
{
	const struct token *first = &g_array_index(tokens, struct token, span.first);
	const struct token *end = first + (span.end - span.first), *start = first;

	for (const struct token *token = first; token < end; token++) {
		unsigned int found = 0;

		if (token->kind == ';' || token->kind == '{' || token->kind == '}')
			start = token + 1;
		else if (token->word && (token->word->rule || token->word->macros))
			found = effects_of(effects, first, token);
		if (found & EFFECT_DECLARES_RACY)
			add_data(text, start, end);
		if (found & EFFECT_DECLARES_UNCHECKED)
			add_function(text, start, end);
	}
}

static void read_racy_names(struct effects *effects, struct text *text)
{
	text->racy_names = g_array_new(FALSE, FALSE, sizeof(struct racy_name));
	if (text->tokens->len)
		find_racy_names(effects, text, text->tokens, (struct span){ 0, text->tokens->len });
	for (unsigned int i = 0; i < text->macros->len; i++) {
		const struct macro *macro = text->macros->pdata[i];

		find_racy_names(effects, text, text->bodies, macro->body);
	}
}

static void give_racy_names(struct effects *effects, const GPtrArray *texts)
{
	for (unsigned int i = 0; i < texts->len; i++) {
		struct text *text = texts->pdata[i];

		if (!text->racy_names)
			read_racy_names(effects, text);
	}
	for (unsigned int i = 0; i < texts->len; i++) {
		const GArray *names = ((const struct text *)texts->pdata[i])->racy_names;

		for (unsigned int j = 0; j < names->len; j++) {
			const struct racy_name *name = &g_array_index(names, struct racy_name, j);

			effects_give(effects, name->word, name->effects);
		}
	}
}

static void give_all(struct effects *effects, const GPtrArray *names, unsigned int given)
{
	for (unsigned int i = 0; i < names->len; i++)
		effects_give(effects, words_get(effects->words, names->pdata[i]), given);
}

/* Whether the function @name, or one that may be inlined in it, has an annotation. */
static bool reaches_annotation(struct effects *effects, const GPtrArray *files, const char *name)
{
	g_autoptr(GPtrArray) queue = g_ptr_array_new();
	GHashTable *functions = effects->names->functions;

	g_ptr_array_add(queue, g_hash_table_lookup(functions, name));
	for (unsigned int i = 0; i < queue->len; i++) {
		const struct definition *place = queue->pdata[i];
		const struct file *file = place->file < files->len ? files->pdata[place->file] : NULL;
		const struct declaration *declaration;
		const struct token *first;

		if (!file || !file->text || file->defines_annotations)
			continue;
		declaration = text_declaration(file->text, place->line);
		if (!declaration)
			continue;
		first = &g_array_index(file->text->tokens, struct token, declaration->span.first);
		for (unsigned int j = 0; j < declaration->span.end - declaration->span.first; j++) {
			void *callee = first[j].word ? g_hash_table_lookup(functions, first[j].word->name) : NULL;

			if (effects_of(effects, first, first + j) & EFFECT_ANY_ANNOTATION)
				return true;
			if (callee && !g_ptr_array_find(queue, callee, NULL))
				g_ptr_array_add(queue, callee);
		}
	}
	return false;
}

/* A call of an annotated function with no code may run a plain one, so it is annotated itself. */
static void give_replaced(struct scanner *scanner, const GPtrArray *files)
{
	g_autoptr(GPtrArray) annotated = g_ptr_array_new();
	const GPtrArray *codeless = scanner->effects.names->codeless;

	for (unsigned int i = 0; i < codeless->len; i++) {
		if (!reaches_annotation(&scanner->effects, files, codeless->pdata[i]))
			continue;
		g_ptr_array_add(annotated, codeless->pdata[i]);
		g_hash_table_add(scanner->replaced, codeless->pdata[i]);
	}
	give_all(&scanner->effects, annotated, EFFECT_ANNOTATES);
}

bool scanner_was_replaced(const struct scanner *scanner, const char *name)
{
	return g_hash_table_contains(scanner->replaced, name);
}

static bool makefile_exempts(const char *path)
{
	g_autofree char *directory = g_path_get_dirname(path);
	g_autofree char *base = g_path_get_basename(path);
	g_autofree char *stem = g_regex_escape_string(base, (int)strlen(base) - 2);
	g_autofree char *rule = NULL;
	static const char * const names[] = { "Kbuild", "Makefile" };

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

const char *scanner_open_unit(struct scanner *scanner, const GPtrArray *files, struct names *names)
{
	struct effects *effects = &scanner->effects;
	const char *missing;

	effects_next_unit(effects);
	give_racy_names(effects, includes_gather(scanner->includes, files, effects->unit, &missing));
	effects->names = names;
	give_all(effects, names->volatile_members, EFFECT_VOLATILE_NAME);
	give_all(effects, names->volatile_sources, EFFECT_MARKS);
	give_replaced(scanner, files);
	for (unsigned int i = 0; i < files->len; i++) {
		struct file *file = files->pdata[i];

		if (!file->scanned && file->text && g_str_has_suffix(file->path, ".c") &&
		    makefile_exempts(file->text->path))
			file->flags |= LINE_FUNCTION_ACCESSES;
		file->scanned = true;
	}
	return missing;
}

static void flag_lines(struct file *file, unsigned int first, unsigned int last, unsigned int flags)
{
	for (unsigned int line = first; flags && line <= last; line++)
		file_set(file, line, flags);
}

static bool is_control_keyword(const struct token *token)
{
	static const char * const keywords[] = { "if", "for", "switch", "while", NULL };

	return token->word && g_strv_contains(keywords, token->word->name);
}

/* A condition counts as a statement, apart from the one that it controls. */
static const struct token *statement_end(const struct token *token, const struct token *end)
{
	bool control;
	int depth = 0;

	if (token + 1 < end && token->word && g_str_equal(token->word->name, "else"))
		token++;
	control = is_control_keyword(token) || (token->word && strstr(token->word->name, "for_each"));
	for (; token < end; token++) {
		if (token->kind == '(')
			depth++;
		else if (token->kind == ')' ? --depth <= 0 && control :
			 depth <= 0 && (token->kind == ';' || token->kind == '{' || token->kind == '}'))
			return token + 1;
	}
	return end;
}

static unsigned int statement_flags(unsigned int found)
{
	unsigned int flags = 0;

	if (found & EFFECT_MARKS || (found & EFFECT_TAKES_MEMBER && found & EFFECT_VOLATILE_NAME))
		flags |= LINE_MARKED;
	if (found & EFFECT_ANNOTATES)
		flags |= LINE_ANNOTATED | LINE_FUNCTION_ACCESSES;
	if (found & EFFECT_ANNOTATES_NEXT)
		flags |= LINE_ANNOTATED;
	if (found & EFFECT_ASM && found & EFFECT_ASM_MEMORY)
		flags |= LINE_ASSEMBLY;
	if (found & EFFECT_LOCKLESS)
		flags |= LINE_LOCKLESS;
	if (found & EFFECT_MACRO_STATIC)
		flags |= LINE_MACRO_STATIC;
	return flags;
}

/* GCC may give an access any line of its statement, so all of those get the same flags. */
static void flag_declaration(struct effects *effects, struct file *file,
			     const struct declaration *declaration)
{
	const struct token *all = (const struct token *)file->text->tokens->data;
	const struct token *first = all + declaration->span.first, *end = all + declaration->span.end;
	unsigned int function = 0, previous = 0;

	for (const struct token *start = first, *next; start < end; start = next) {
		unsigned int found = 0;

		next = statement_end(start, end);
		for (const struct token *token = start; token < next; token++) {
			found |= effects_of(effects, start, token);
			/* An asm that is written out counts even if its operands are not understood. */
			if (token->word && token->word->rule & EFFECT_ASM)
				found |= EFFECT_ASM_MEMORY;
		}
		flag_lines(file, start->line, next[-1].line,
			   statement_flags(found | (previous & EFFECT_ANNOTATES_NEXT)));
		if (found & (EFFECT_ACCESSES | EFFECT_ANNOTATES) ||
		    (start == first && found & EFFECT_UNCHECKED))
			function |= LINE_FUNCTION_ACCESSES;
		if (found & EFFECT_CALLS)
			function |= LINE_FUNCTION_CALLS;
		previous = found;
	}
	flag_lines(file, declaration->first_line, declaration->last_line, function);
}

void scanner_flag(struct scanner *scanner, struct file *file, uint64_t line)
{
	struct declaration *declaration;
	unsigned int unit = scanner->effects.unit;

	if (!file || !file->text || file->defines_annotations)
		return;
	declaration = text_declaration(file->text, line);
	if (declaration && declaration->flagged_in != unit) {
		declaration->flagged_in = unit;
		flag_declaration(&scanner->effects, file, declaration);
	}
}
