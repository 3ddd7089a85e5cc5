/* SPDX-License-Identifier: GPL-2.0 */
/* The terms of models.def and effects.def, which the compiler plugin and the module share. */
#ifndef _KSAN_MODELS_H
#define _KSAN_MODELS_H

/* How a call may synchronise unseen, which the inline code around it must allow for. */
#define KSAN_MAY_RELEASE	0x01
#define KSAN_MAY_ACQUIRE	0x02
#define KSAN_MAY_OWN_CPU	0x04	/* acquires what ran on this CPU before */
#define KSAN_RESULT_ACQUIRES	0x08	/* a caller that looks at the result learns from others */
#define KSAN_MAY_ANY		(KSAN_MAY_RELEASE | KSAN_MAY_ACQUIRE)

/* Where the call gets a hook. */
#define KSAN_BEFORE		0x10
#define KSAN_AFTER		0x20
#define KSAN_IF_PRIVATE		0x40	/* only if the object is private, and is ever acquired */

/* What the call does with its object. */
#define KSAN_ACQUIRES_OBJECT	0x100
#define KSAN_RELEASES_OBJECT	0x200
#define KSAN_CALLS_BACK		0x400	/* the kernel will pass it to a callback */
#define KSAN_ON_LOCK		0x800
#define KSAN_JUMP_ACQUIRES	0x1000	/* a branch on it acquires if it is taken */

enum ksan_effect {
#define EFFECT(name, ...) KSAN_##name,
#include "effects.def"
#undef EFFECT
};

/*
 * What a call returns when it has had its effect. A trylock is IF_NONZERO, and acquires
 * nothing if it fails. Any other failure comes of a signal or a wake-up, which is unseen code.
 */
enum ksan_when { KSAN_ALWAYS, KSAN_IF_NONZERO, KSAN_IF_ZERO, KSAN_IF_NOT_NEGATIVE };

/* Where a row's object or detail is. */
enum { KSAN_ARG_NO = -2, KSAN_ARG_RESULT, KSAN_ARG_0, KSAN_ARG_1, KSAN_ARG_2, KSAN_ARG_3 };

#endif
