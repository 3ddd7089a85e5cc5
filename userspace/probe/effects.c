// SPDX-License-Identifier: GPL-2.0
/*
 * A macro is not expanded. It has the effects of all the words in all its definitions,
 * which errs towards seeing an annotation where there is none.
 */

#include <string.h>

#include "effects.h"

#define MAX_DEPTH 256

/* A shorter piece of a pasted name would match too many macros. */
#define MIN_PIECE 3

static const struct rule {
	const char *word;
	unsigned int effects;
} rules[] = {
	{ "volatile", EFFECT_MARKS },
	{ "__volatile", EFFECT_MARKS },
	{ "__volatile__", EFFECT_MARKS },
	{ "_Atomic", EFFECT_MARKS },
	{ "asm", EFFECT_ASM },
	{ "asm_inline", EFFECT_ASM },
	{ "__asm", EFFECT_ASM },
	{ "__asm__", EFFECT_ASM },
	/* The other atomic built-ins become locked instructions, which the decoder finds. */
	{ "__atomic_clear", EFFECT_MARKS },
	{ "__atomic_load", EFFECT_MARKS },
	{ "__atomic_load_n", EFFECT_MARKS },
	{ "__atomic_store", EFFECT_MARKS },
	{ "__atomic_store_n", EFFECT_MARKS },
	{ "__sync_lock_release", EFFECT_MARKS },
	{ "data_race", EFFECT_ANNOTATES },
	{ "ASSERT_EXCLUSIVE_BITS", EFFECT_ANNOTATES_NEXT },
	{ "kcsan_atomic_next", EFFECT_ACCESSES | EFFECT_CALLS },
	{ "kcsan_disable_current", EFFECT_ACCESSES | EFFECT_CALLS },
	{ "__kcsan_disable_current", EFFECT_ACCESSES | EFFECT_CALLS },
	{ "kcsan_flat_atomic_begin", EFFECT_ACCESSES | EFFECT_CALLS },
	{ "kcsan_nestable_atomic_begin", EFFECT_ACCESSES | EFFECT_CALLS },
	/* A seqlock's read section, which compiles to nothing on a 64-bit machine. */
	{ "u64_stats_fetch_begin", EFFECT_ACCESSES | EFFECT_CALLS },
	{ "u64_stats_fetch_begin_irq", EFFECT_ACCESSES | EFFECT_CALLS },
	{ "__no_kcsan", EFFECT_ACCESSES | EFFECT_DECLARES_UNCHECKED },
	{ "__data_racy", EFFECT_ACCESSES | EFFECT_DECLARES_RACY },
};

void effects_init(struct effects *effects)
{
	*effects = (struct effects){ .words = words_new() };
	for (size_t i = 0; i < G_N_ELEMENTS(rules); i++)
		words_get(effects->words, rules[i].word)->rule = rules[i].effects;
}

void effects_clear(struct effects *effects)
{
	g_hash_table_unref(effects->words);
}

void effects_next_unit(struct effects *effects)
{
	effects->names = NULL;
	effects->unit++;
	effects->time++;
}

void effects_give(struct effects *effects, struct word *word, unsigned int given)
{
	word->given = given | (word->given_in == effects->unit ? word->given : 0);
	word->given_in = effects->unit;
	effects->time++;
}

static unsigned int of_token(struct effects *effects, const struct token *first,
			     const struct token *token, int depth);
static unsigned int of_definitions(struct effects *effects, struct word *word, int depth);

/* A pasted name is taken to be any macro of the same file that has the piece at that end. */
/* NOLINTNEXTLINE(misc-no-recursion): macros nest. */
static unsigned int of_pasted(struct effects *effects, const struct text *text, const char *piece,
			      bool is_prefix, int depth)
{
	unsigned int found = 0;

	for (unsigned int i = 0; strlen(piece) >= MIN_PIECE && i < text->macros->len; i++) {
		struct word *name = ((const struct macro *)text->macros->pdata[i])->name;

		if (is_prefix ? g_str_has_prefix(name->name, piece) : g_str_has_suffix(name->name, piece))
			found |= of_definitions(effects, name, depth);
	}
	/* DWARF shows data_race(), so there is no need to guess at it. */
	return found & ~EFFECT_ANNOTATES;
}

/* NOLINTNEXTLINE(misc-no-recursion): macros nest. */
static unsigned int of_macro(struct effects *effects, const struct macro *macro, int depth)
{
	const struct text *text = macro->text;
	const struct token *first = &g_array_index(text->bodies, struct token, macro->body.first);
	const struct token *end = first + (macro->body.end - macro->body.first);
	unsigned int found = text->lockless ? EFFECT_LOCKLESS : 0;
	bool in_block = false;

	for (const struct token *token = first; token < end; token++) {
		found |= of_token(effects, first, token, depth);
		in_block |= token->kind == '{';
		if (!token->word)
			continue;
		if (in_block && text->kernel_header && g_str_equal(token->word->name, "static"))
			found |= EFFECT_MACRO_STATIC;
		if (end - token > 2 && token[1].kind == '#' && token[2].kind == '#')
			found |= of_pasted(effects, text, token->word->name, true, depth);
		else if (token - first > 2 && token[-1].kind == '#' && token[-2].kind == '#')
			found |= of_pasted(effects, text, token->word->name, false, depth);
	}
	found &= ~EFFECT_UNCHECKED;
	/* DWARF shows a seqlock section, and only where it was compiled in. */
	if (text->seqlock)
		found &= ~(EFFECT_ACCESSES | EFFECT_CALLS);
	/* The kernel's own assembly is locked, per-CPU, patched or may fault, which all shows. */
	return text->kernel_header ? found & ~EFFECT_ASM_MEMORY : found;
}

/* NOLINTNEXTLINE(misc-no-recursion): macros nest. */
static unsigned int of_definitions(struct effects *effects, struct word *word, int depth)
{
	if (word->rule || word->expanded_at == effects->time)
		return word->rule ?: word->expanded;
	if (depth == MAX_DEPTH)
		return EFFECT_ANNOTATES;
	word->expanded_at = effects->time;
	word->expanded = 0;
	for (const struct macro *macro = word->macros; macro; macro = macro->next) {
		if (macro->text->unit == effects->unit)
			word->expanded |= of_macro(effects, macro, depth + 1);
	}
	return word->expanded;
}

/* In "asm volatile", the second word qualifies no access. */
static bool follows_asm(const struct token *first, const struct token *token)
{
	for (; token > first && token[-1].word; token--) {
		if (token[-1].word->rule & EFFECT_ASM)
			return true;
	}
	return false;
}

/* Another structure may have a plain member of the same name. The word before the dot tells. */
static bool is_plain_member(const struct effects *effects, const struct token *first,
			    const struct token *token)
{
	const struct word *holder = token - first >= 2 ? token[-2].word : NULL;

	return holder && !holder->macros &&
	       names_member_is_plain(effects->names, holder->name, token->word->name);
}

/* NOLINTNEXTLINE(misc-no-recursion): macros nest. */
static unsigned int of_token(struct effects *effects, const struct token *first,
			     const struct token *token, int depth)
{
	bool is_member = token > first && token[-1].kind == '.';
	struct word *word = token->word;
	unsigned int found;

	if (token->kind == TOKEN_MEMORY)
		return EFFECT_ASM_MEMORY;
	if (!word)
		return is_member && token->kind == TOKEN_PARAMETER ? EFFECT_TAKES_MEMBER : 0;
	if (word->rule == EFFECT_MARKS && follows_asm(first, token))
		return 0;
	found = word->given_in == effects->unit ? word->given : 0;
	if (word->rule || word->macros)
		found |= of_definitions(effects, word, depth);
	if (is_member && found & EFFECT_VOLATILE_NAME) {
		found &= ~EFFECT_VOLATILE_NAME;
		found |= is_plain_member(effects, first, token) ? 0 : EFFECT_MARKS;
	}
	return found;
}

unsigned int effects_of(struct effects *effects, const struct token *first,
			const struct token *token)
{
	return of_token(effects, first, token, 0);
}
