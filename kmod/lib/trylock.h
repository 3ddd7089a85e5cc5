/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A lock that any context may try, an NMI too. A holder on another CPU is soon done, but
 * one that the caller has interrupted never will be, so the caller gives up after a while.
 */
#ifndef _KSAN_LIB_TRYLOCK_H
#define _KSAN_LIB_TRYLOCK_H

#include <linux/bitops.h>
#include <linux/preempt.h>
#include <linux/processor.h>

/**
 * ksan_trylock() - take a lock, and disable preemption
 * @lock: a word that is zero while the lock is free
 * @spins: how often to try
 *
 * Return: false, with preemption as it was, if the lock stayed busy.
 */
static inline bool ksan_trylock(unsigned long *lock, unsigned int spins)
{
	preempt_disable();
	while (spins--) {
		if (!test_and_set_bit_lock(0, lock))
			return true;
		cpu_relax();
	}
	preempt_enable();
	return false;
}

/**
 * ksan_unlock() - undo ksan_trylock()
 * @lock: the word
 */
static inline void ksan_unlock(unsigned long *lock)
{
	clear_bit_unlock(0, lock);
	preempt_enable();
}

#endif
