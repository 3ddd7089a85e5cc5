/* SPDX-License-Identifier: GPL-2.0 */
/* The module's one depot, for stacks, names, origins and lists of locks. Safe in any context. */
#ifndef _KSAN_STORE_H
#define _KSAN_STORE_H

#include <linux/types.h>

#include "abi/abi.h"

/*
 * Returns 0 if there is no room. What is stored only @in_case a report needs it
 * can't use up the room that reports do need.
 */
u32 ksan_store(const unsigned long *words, unsigned int count, bool in_case);

/* Returns 0 if the words were never stored. */
u32 ksan_store_find(const unsigned long *words, unsigned int count);

/* Returns the number of words; handle 0 has none. */
unsigned int ksan_stored(u32 handle, const unsigned long **words);

/* @name may be in a module that is gone. Returns 0 if it is, or is empty. */
u32 ksan_store_name(const char *name);

/* "" for handle 0. */
const char *ksan_stored_name(u32 handle);

int ksan_store_init(void);

#endif
