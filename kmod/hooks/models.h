/* SPDX-License-Identifier: GPL-2.0 */
/* The terms of models.def, which the compiler plugin and the module share. */
#ifndef _KSAN_MODELS_H
#define _KSAN_MODELS_H

/* What a call may do, as far as the inline code around it must record. */
#define KSAN_MAY_RELEASE	0x01
#define KSAN_MAY_ACQUIRE	0x02
#define KSAN_MAY_OWN_CPU	0x04	/* learns what ran on this CPU before */
#define KSAN_MAY_ANY		(KSAN_MAY_RELEASE | KSAN_MAY_ACQUIRE)

/* When the module is told of a call. */
#define KSAN_BEFORE		0x10
#define KSAN_AFTER		0x20
#define KSAN_IF_TRUSTED		0x40	/* only if the object is private, and is acquired */

/* What a call does with its object. */
#define KSAN_LEARNS		0x100
#define KSAN_PUBLISHES		0x200
#define KSAN_CALLS_BACK		0x400
#define KSAN_ON_LOCK		0x800

enum ksan_effect {
#define EFFECT(name, ...) KSAN_##name,
#include "effects.def"
#undef EFFECT
};

/* A try fails with zero. Any other failure is a signal or a wake-up, which is unseen code. */
enum ksan_when { KSAN_ALWAYS, KSAN_IF_NONZERO, KSAN_IF_ZERO, KSAN_IF_NOT_NEGATIVE };

enum { KSAN_ARG_NO = -2, KSAN_ARG_RESULT, KSAN_ARG_0, KSAN_ARG_1, KSAN_ARG_2, KSAN_ARG_3 };

#endif
