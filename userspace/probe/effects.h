/* SPDX-License-Identifier: GPL-2.0 */
/* What a word of the source does to the code around it, itself or through the macros it names. */
#ifndef KSAN_EFFECTS_H
#define KSAN_EFFECTS_H

#include "names.h"
#include "text.h"

enum {
	/* On its statement. */
	EFFECT_MARKS		= 1 << 0,
	EFFECT_ANNOTATES	= 1 << 1,
	EFFECT_ANNOTATES_NEXT	= 1 << 2,	/* and the statement after it */
	EFFECT_ASM		= 1 << 3,
	EFFECT_ASM_MEMORY	= 1 << 4,	/* it has a TOKEN_MEMORY */
	EFFECT_LOCKLESS		= 1 << 5,
	EFFECT_MACRO_STATIC	= 1 << 6,
	EFFECT_TAKES_MEMBER	= 1 << 7,	/* an argument may be the name of a member */
	EFFECT_VOLATILE_NAME	= 1 << 8,	/* it would mark it, as the name of a member */
	/* On its function. */
	EFFECT_ACCESSES		= 1 << 9,
	EFFECT_CALLS		= 1 << 10,
	EFFECT_UNCHECKED	= 1 << 11,	/* as EFFECT_ACCESSES, but only ahead of the body */
	/* On the name that is being declared. */
	EFFECT_DECLARES_RACY	= 1 << 12,
	EFFECT_DECLARES_UNCHECKED = 1 << 13,

	EFFECT_ANY_ANNOTATION	= EFFECT_ANNOTATES | EFFECT_ANNOTATES_NEXT | EFFECT_LOCKLESS |
				  EFFECT_ACCESSES | EFFECT_CALLS | EFFECT_UNCHECKED,
};

struct effects {
	GHashTable *words;
	struct names *names;	/* the current unit's, once they have been read */
	unsigned int unit;	/* only the macros of the texts with this stamp are defined */
	unsigned int time;	/* goes up when the effects of a word may have changed */
};

void effects_init(struct effects *effects);
void effects_clear(struct effects *effects);
void effects_next_unit(struct effects *effects);

/* Gives @word more effects, for the current unit. */
void effects_give(struct effects *effects, struct word *word, unsigned int given);

/* The effects of @token, where @first is the earliest token that may be looked at. */
unsigned int effects_of(struct effects *effects, const struct token *first,
			const struct token *token);

#endif
