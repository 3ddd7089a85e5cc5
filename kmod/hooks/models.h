/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The kernel functions that ksan understands, read by the compiler plugin and
 * by the module. To teach ksan another, add a row:
 *
 *	X(function, effect, index of the argument that is the object, when)
 */
#ifndef _KSAN_MODELS_H
#define _KSAN_MODELS_H

enum ksan_effect {
	KSAN_LOCK,
	KSAN_LOCK_SHARED,
	KSAN_UNLOCK,
};

/* What the call must have returned to have had its effect. */
enum ksan_when {
	KSAN_ALWAYS,
	KSAN_IF_ZERO,
	KSAN_IF_NONZERO,
};

#define KSAN_MODELS(X)							\
	X(_raw_spin_lock,		LOCK,		0, ALWAYS)	\
	X(_raw_spin_lock_bh,		LOCK,		0, ALWAYS)	\
	X(_raw_spin_lock_irq,		LOCK,		0, ALWAYS)	\
	X(_raw_spin_lock_irqsave,	LOCK,		0, ALWAYS)	\
	X(_raw_spin_lock_nested,	LOCK,		0, ALWAYS)	\
	X(_raw_spin_lock_irqsave_nested, LOCK,		0, ALWAYS)	\
	X(_raw_spin_trylock,		LOCK,		0, IF_NONZERO)	\
	X(_raw_spin_trylock_bh,		LOCK,		0, IF_NONZERO)	\
	X(_raw_spin_unlock,		UNLOCK,		0, ALWAYS)	\
	X(_raw_spin_unlock_bh,		UNLOCK,		0, ALWAYS)	\
	X(_raw_spin_unlock_irq,		UNLOCK,		0, ALWAYS)	\
	X(_raw_spin_unlock_irqrestore,	UNLOCK,		0, ALWAYS)	\
	X(__raw_spin_unlock,		UNLOCK,		0, ALWAYS)	\
	X(__raw_spin_unlock_irq,	UNLOCK,		0, ALWAYS)	\
	X(_raw_read_lock,		LOCK_SHARED,	0, ALWAYS)	\
	X(_raw_read_lock_bh,		LOCK_SHARED,	0, ALWAYS)	\
	X(_raw_read_lock_irq,		LOCK_SHARED,	0, ALWAYS)	\
	X(_raw_read_lock_irqsave,	LOCK_SHARED,	0, ALWAYS)	\
	X(_raw_read_trylock,		LOCK_SHARED,	0, IF_NONZERO)	\
	X(_raw_read_unlock,		UNLOCK,		0, ALWAYS)	\
	X(_raw_read_unlock_bh,		UNLOCK,		0, ALWAYS)	\
	X(_raw_read_unlock_irq,		UNLOCK,		0, ALWAYS)	\
	X(_raw_read_unlock_irqrestore,	UNLOCK,		0, ALWAYS)	\
	X(__raw_read_unlock,		UNLOCK,		0, ALWAYS)	\
	X(__raw_read_unlock_irq,	UNLOCK,		0, ALWAYS)	\
	X(_raw_write_lock,		LOCK,		0, ALWAYS)	\
	X(_raw_write_lock_bh,		LOCK,		0, ALWAYS)	\
	X(_raw_write_lock_irq,		LOCK,		0, ALWAYS)	\
	X(_raw_write_lock_irqsave,	LOCK,		0, ALWAYS)	\
	X(_raw_write_trylock,		LOCK,		0, IF_NONZERO)	\
	X(_raw_write_unlock,		UNLOCK,		0, ALWAYS)	\
	X(_raw_write_unlock_bh,		UNLOCK,		0, ALWAYS)	\
	X(_raw_write_unlock_irq,	UNLOCK,		0, ALWAYS)	\
	X(_raw_write_unlock_irqrestore,	UNLOCK,		0, ALWAYS)	\
	X(__raw_write_unlock,		UNLOCK,		0, ALWAYS)	\
	X(__raw_write_unlock_irq,	UNLOCK,		0, ALWAYS)	\
	X(mutex_lock,			LOCK,		0, ALWAYS)	\
	X(mutex_lock_io,		LOCK,		0, ALWAYS)	\
	X(mutex_lock_nested,		LOCK,		0, ALWAYS)	\
	X(mutex_lock_io_nested,		LOCK,		0, ALWAYS)	\
	X(mutex_lock_interruptible,	LOCK,		0, IF_ZERO)	\
	X(mutex_lock_interruptible_nested, LOCK,	0, IF_ZERO)	\
	X(mutex_lock_killable,		LOCK,		0, IF_ZERO)	\
	X(mutex_lock_killable_nested,	LOCK,		0, IF_ZERO)	\
	X(mutex_trylock,		LOCK,		0, IF_NONZERO)	\
	X(mutex_unlock,			UNLOCK,		0, ALWAYS)	\
	X(down_read,			LOCK_SHARED,	0, ALWAYS)	\
	X(down_read_nested,		LOCK_SHARED,	0, ALWAYS)	\
	X(down_read_interruptible,	LOCK_SHARED,	0, IF_ZERO)	\
	X(down_read_killable,		LOCK_SHARED,	0, IF_ZERO)	\
	X(down_read_trylock,		LOCK_SHARED,	0, IF_NONZERO)	\
	X(up_read,			UNLOCK,		0, ALWAYS)	\
	X(down_write,			LOCK,		0, ALWAYS)	\
	X(down_write_nested,		LOCK,		0, ALWAYS)	\
	X(down_write_killable,		LOCK,		0, IF_ZERO)	\
	X(down_write_trylock,		LOCK,		0, IF_NONZERO)	\
	X(up_write,			UNLOCK,		0, ALWAYS)

#endif
