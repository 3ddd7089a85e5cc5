// SPDX-License-Identifier: GPL-2.0
/* Splits a source file into tokens, macros and declarations. */

#include <string.h>

#include "text.h"

/* Words that differ only beyond this length count as one. */
#define MAX_WORD 256

struct lexer {
	struct text *text;
	GHashTable *words;
	const char *at;		/* in a string that ends with a NUL */
	unsigned int line;
	int conditionals;	/* open ones, not counting a header's guard */
	bool had_directive;
	int braces;
	unsigned int brace_line;	/* of the declaration's first brace; 0 before that */
	unsigned int declaration;	/* its first token */
};

GHashTable *words_new(void)
{
	return g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
}

struct word *words_get(GHashTable *words, const char *name)
{
	struct word *word = g_hash_table_lookup(words, name);

	if (!word) {
		size_t size = strlen(name) + 1;

		word = g_malloc0(sizeof(*word) + size);
		memcpy(word->name, name, size);
		g_hash_table_insert(words, word->name, word);
	}
	return word;
}

static bool in_word(char c)
{
	return g_ascii_isalnum(c) || c == '_';
}

static void skip_to(struct lexer *lexer, const char *to)
{
	for (const char *at = lexer->at; (at = memchr(at, '\n', to - at)); at++)
		lexer->line++;
	lexer->at = to;
}

/* Stops at a newline that no backslash continues. */
static void skip_blanks(struct lexer *lexer)
{
	for (;;) {
		const char *at = lexer->at, *end;

		if (*at == ' ' || *at == '\t' || *at == '\r') {
			lexer->at++;
		} else if (*at == '\\' && (at[1] == '\n' || (at[1] == '\r' && at[2] == '\n'))) {
			skip_to(lexer, strchr(at, '\n') + 1);
		} else if (*at == '/' && at[1] == '/') {
			lexer->at = strchrnul(at, '\n');
		} else if (*at == '/' && at[1] == '*') {
			end = strstr(at + 2, "*/");
			skip_to(lexer, end ? end + 2 : at + strlen(at));
		} else {
			return;
		}
	}
}

/* A constraint such as "+m", or a template with an address such as "(%0)". */
static bool names_memory(const char *string, size_t length)
{
	if (length <= 4 && strspn(string, "=+&ermiqon") == length)
		return memchr(string, 'm', length);
	return memmem(string, length, "(%", 2) && !memmem(string, length, "(%%", 3);
}

static char read_string(struct lexer *lexer)
{
	const char *start = lexer->at + 1, *end = start;
	char quote = *lexer->at;

	while (*end && *end != quote && *end != '\n')
		end += *end == '\\' && end[1] ? 2 : 1;
	skip_to(lexer, end + (*end == quote));
	return quote == '"' && names_memory(start, end - start) ? TOKEN_MEMORY : 0;
}

/* Returns NULL for a number, or if no word starts here. */
static struct word *read_word(struct lexer *lexer)
{
	char name[MAX_WORD];
	size_t length = 0;

	for (; in_word(*lexer->at); lexer->at++) {
		if (length < sizeof(name) - 1)
			name[length++] = *lexer->at;
	}
	name[length] = '\0';
	return length && !g_ascii_isdigit(*name) ? words_get(lexer->words, name) : NULL;
}

/* Returns false at the end of the line. */
static bool next_token(struct lexer *lexer, struct token *token)
{
	do {
		char c;

		skip_blanks(lexer);
		c = *lexer->at;
		if (!c || c == '\n')
			return false;
		*token = (struct token){ .line = lexer->line };
		if (in_word(c)) {
			token->word = read_word(lexer);
			token->kind = token->word ? TOKEN_WORD : 0;
		} else if (c == '"' || c == '\'') {
			token->kind = read_string(lexer);
		} else if (c == '-' && lexer->at[1] == '>') {
			token->kind = '.';
			lexer->at += 2;
		} else {
			token->kind = (char)(strchr("(){}[];,=:.#", c) ? c : 0);
			lexer->at++;
		}
	} while (!token->kind);
	return true;
}

static void read_define(struct lexer *lexer)
{
	g_autoptr(GPtrArray) parameters = g_ptr_array_new();
	struct macro macro = { .name = read_word(lexer), .text = lexer->text };
	GArray *bodies = lexer->text->bodies;
	struct token token;

	if (!macro.name)
		return;
	if (*lexer->at == '(') {
		while (next_token(lexer, &token) && token.kind != ')')
			g_ptr_array_add(parameters, token.word);
	}
	macro.body.first = bodies->len;
	while (next_token(lexer, &token)) {
		if (token.word && g_ptr_array_find(parameters, token.word, NULL))
			token = (struct token){ .line = token.line, .kind = TOKEN_PARAMETER };
		g_array_append_val(bodies, token);
	}
	macro.body.end = bodies->len;
	if (macro.body.first == macro.body.end)
		return;
	macro.next = macro.name->macros;
	macro.name->macros = g_memdup2(&macro, sizeof(macro));
	g_ptr_array_add(lexer->text->macros, macro.name->macros);
}

static void read_include(struct lexer *lexer)
{
	struct include include = {
		.quoted = *lexer->at == '"', .conditional = lexer->conditionals > 0
	};
	size_t length;

	if (*lexer->at != '"' && *lexer->at != '<')
		return;
	length = strcspn(lexer->at + 1, "\">\n");
	include.name = g_strndup(lexer->at + 1, length);
	g_array_append_val(lexer->text->includes, include);
}

static void read_directive(struct lexer *lexer)
{
	struct token token;
	const char *name;

	if (!next_token(lexer, &token))
		return;
	name = token.word ? token.word->name : "";
	skip_blanks(lexer);
	if (g_str_equal(name, "define"))
		read_define(lexer);
	else if (g_str_equal(name, "include"))
		read_include(lexer);
	else if (g_str_equal(name, "endif"))
		lexer->conditionals = MAX(lexer->conditionals - 1, 0);
	else if (g_str_has_prefix(name, "if"))
		lexer->conditionals += !g_str_equal(name, "ifndef") || lexer->had_directive ||
				       g_str_has_suffix(lexer->text->path, ".c");
	lexer->had_directive = true;
	while (next_token(lexer, &token))
		;
}

static void end_declaration(struct lexer *lexer)
{
	const GArray *tokens = lexer->text->tokens;
	struct declaration declaration = { .span = { lexer->declaration, tokens->len } }, *last;

	if (lexer->declaration == tokens->len)
		return;
	declaration.first_line = g_array_index(tokens, struct token, lexer->declaration).line;
	declaration.last_line = g_array_index(tokens, struct token, tokens->len - 1).line;
	last = text_declaration(lexer->text, declaration.first_line);
	if (last) {
		last->span.end = declaration.span.end;
		last->last_line = declaration.last_line;
	} else {
		g_array_append_val(lexer->text->declarations, declaration);
	}
	lexer->declaration = tokens->len;
	lexer->braces = 0;
	lexer->brace_line = 0;
}

/* Whether the declaration so far is a call such as "DEFINE_GETTER(x)", which needs no ';'. */
static bool is_macro_call(const struct lexer *lexer)
{
	const GArray *tokens = lexer->text->tokens;
	const struct word *first;

	if (lexer->brace_line || lexer->declaration == tokens->len)
		return false;
	first = g_array_index(tokens, struct token, lexer->declaration).word;
	return first && g_ascii_isupper(first->name[strspn(first->name, "_")]) &&
	       g_array_index(tokens, struct token, tokens->len - 1).kind == ')';
}

/*
 * The branches of a conditional can unbalance braces. So a function ends only at a brace
 * in the first column, or on the line where it began.
 */
static void add_token(struct lexer *lexer, const struct token *token, bool first_column)
{
	if (first_column && token->word && is_macro_call(lexer))
		end_declaration(lexer);
	g_array_append_vals(lexer->text->tokens, token, 1);
	if (token->kind == '{') {
		lexer->braces++;
		lexer->brace_line = lexer->brace_line ?: token->line;
	} else if (token->kind == '}') {
		if ((!--lexer->braces && token->line == lexer->brace_line) || first_column)
			end_declaration(lexer);
	} else if (token->kind == ';' && !lexer->brace_line) {
		end_declaration(lexer);
	}
}

static void read_line(struct lexer *lexer)
{
	bool first_column = in_word(*lexer->at) || *lexer->at == '}';
	struct token token;

	skip_blanks(lexer);
	if (*lexer->at == '#') {
		lexer->at++;
		read_directive(lexer);
	}
	for (; next_token(lexer, &token); first_column = false)
		add_token(lexer, &token, first_column);
	if (*lexer->at)
		skip_to(lexer, lexer->at + 1);
}

struct text *text_read(const char *path, GHashTable *words)
{
	g_autofree char *contents = NULL;
	struct lexer lexer = { .words = words, .line = 1 };
	struct text *text;

	if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
	    !g_file_get_contents(path, &contents, NULL, NULL))
		return NULL;
	text = g_new0(struct text, 1);
	text->path = g_strdup(path);
	text->tokens = g_array_new(FALSE, FALSE, sizeof(struct token));
	text->bodies = g_array_new(FALSE, FALSE, sizeof(struct token));
	text->declarations = g_array_new(FALSE, FALSE, sizeof(struct declaration));
	text->includes = g_array_new(FALSE, FALSE, sizeof(struct include));
	text->macros = g_ptr_array_new_with_free_func(g_free);
	lexer.text = text;
	for (lexer.at = contents; *lexer.at;)
		read_line(&lexer);
	end_declaration(&lexer);
	return text;
}

struct declaration *text_declaration(const struct text *text, uint64_t line)
{
	struct declaration *all = (struct declaration *)text->declarations->data;
	unsigned int low = 0, high = text->declarations->len;

	while (low < high) {
		unsigned int middle = low + (high - low) / 2;

		if (all[middle].first_line <= line)
			low = middle + 1;
		else
			high = middle;
	}
	return low && line <= all[low - 1].last_line ? &all[low - 1] : NULL;
}

static void undefine(const struct macro *macro)
{
	struct macro **link = &macro->name->macros;

	while (*link != macro)
		link = &(*link)->next;
	*link = macro->next;
}

void text_free(struct text *text)
{
	if (!text)
		return;
	for (unsigned int i = text->macros->len; i--;)
		undefine(text->macros->pdata[i]);
	for (unsigned int i = 0; i < text->includes->len; i++)
		g_free(g_array_index(text->includes, struct include, i).name);
	if (text->racy_names)
		g_array_unref(text->racy_names);
	g_ptr_array_unref(text->macros);
	g_array_unref(text->includes);
	g_array_unref(text->declarations);
	g_array_unref(text->bodies);
	g_array_unref(text->tokens);
	g_free(text->path);
	g_free(text);
}
