/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Interning: each distinct stack, name, origin or list of locks is kept once, in the
 * module's one depot, and is known by its 32-bit handle. Safe in any context.
 */
#ifndef _KSAN_LIB_INTERN_H
#define _KSAN_LIB_INTERN_H

#include <linux/types.h>

#include "abi/abi.h"

/**
 * ksan_intern() - keep an array of words for good
 * @words: the array
 * @count: its length
 * @speculative: no finding needs it yet, so it may not take the depot's last eighth
 *
 * Return: its handle, or 0 if there is no room.
 */
u32 ksan_intern(const unsigned long *words, unsigned int count, bool speculative);

/**
 * ksan_intern_find() - look an array up without adding it
 * @words: the array
 * @count: its length
 *
 * Return: its handle, or 0 if it was never interned. The empty array always is.
 */
u32 ksan_intern_find(const unsigned long *words, unsigned int count);

/**
 * ksan_interned() - get an array back
 * @handle: its handle, or 0 for an empty array
 * @words: gets its address
 *
 * Return: its length.
 */
unsigned int ksan_interned(u32 handle, const unsigned long **words);

/**
 * ksan_intern_name() - keep a string for good
 * @name: the string, which may be in a module that is gone
 *
 * Return: its handle; 0 if it is gone or empty, or there is no room.
 */
u32 ksan_intern_name(const char *name);

/**
 * ksan_interned_name() - get a string back
 * @handle: its handle
 *
 * Return: the string, which is "" for handle 0.
 */
const char *ksan_interned_name(u32 handle);

int ksan_intern_init(void);

#endif
