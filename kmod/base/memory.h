/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _KSAN_MEMORY_H
#define _KSAN_MEMORY_H

#include <linux/types.h>

/* These are for module init only. */

/* Counts memory that the caller allocates itself. False if the budget has no room. */
bool ksan_memory_charge(size_t bytes);

/* The memory is zeroed, page-aligned and lasts until exit. */
void *ksan_memory_take(size_t count, size_t size);

/*
 * Takes up to 1/@share of the budget, and up to half of what is left, as a table
 * of @size-byte entries whose number is a power of two. Returns that number,
 * less one, in @mask.
 */
void *ksan_memory_table(unsigned int share, size_t size, unsigned int *mask);

/* The same, with at most @limit entries. */
void *ksan_memory_limited_table(unsigned int share, size_t size, size_t limit, unsigned int *mask);

void ksan_memory_exit(void);

#endif
