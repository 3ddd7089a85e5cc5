/* SPDX-License-Identifier: GPL-2.0 */
/* A source file as tokens. No conditional is evaluated, so every branch of one counts. */
#ifndef KSAN_TEXT_H
#define KSAN_TEXT_H

#include <stdbool.h>
#include <stdint.h>

#include <glib.h>

/* An identifier or keyword. There is one for each spelling; effects.c keeps its meaning. */
struct word {
	struct macro *macros;	/* its definitions, in all the files that were read */
	unsigned int rule;	/* EFFECT_*, which it has everywhere */
	unsigned int given;	/* those that it has in the unit with the number @given_in */
	unsigned int given_in;
	unsigned int expanded;	/* those of its definitions, as of the time @expanded_at */
	unsigned int expanded_at;
	char name[];
};

/* The other kinds are the characters of "(){}[];,=:.#". A "->" is a '.', and the rest is dropped. */
enum {
	TOKEN_WORD = 'w',
	TOKEN_PARAMETER = 'p',	/* of the macro whose body this is */
	TOKEN_MEMORY = 'm',	/* a string that would make an asm statement touch memory */
};

struct token {
	struct word *word;	/* NULL unless it is a TOKEN_WORD */
	uint32_t line;
	char kind;
};

/* A run of an array of tokens. */
struct span {
	unsigned int first;
	unsigned int end;
};

struct macro {
	struct macro *next;	/* with the same name */
	struct word *name;
	const struct text *text;
	struct span body;	/* in the text's @bodies */
};

/* A function, or any other declaration at file scope. */
struct declaration {
	struct span span;	/* in the text's @tokens */
	unsigned int first_line;
	unsigned int last_line;
	unsigned int flagged_in;	/* the last unit for which its lines were flagged */
};

struct include {
	char *name;
	bool quoted;
	bool conditional;	/* it is under an #if */
	bool sought;		/* includes.c has set the members below */
	bool optional;
	struct text *text;	/* NULL if it was not found */
};

struct text {
	char *path;
	GArray *tokens;		/* outside of directives */
	GArray *bodies;		/* the tokens of macros */
	GArray *declarations;
	GArray *includes;
	GPtrArray *macros;
	GArray *racy_names;	/* scan.c's; NULL until it has looked for them */
	unsigned int unit;	/* the last that included it */
	bool kernel_header;	/* it is in one of the kernel's include directories */
	bool seqlock;		/* it is seqlock.h */
	bool lockless;		/* it is the header of a lockless interface */
};

/* The words of all files, by name. */
GHashTable *words_new(void);
struct word *words_get(GHashTable *words, const char *name);

/* Returns NULL if @path is no readable file. Its macros are added to their words. */
struct text *text_read(const char *path, GHashTable *words);
void text_free(struct text *text);

/* The declaration that has @line, or NULL. Those that share a line count as one. */
struct declaration *text_declaration(const struct text *text, uint64_t line);

#endif
