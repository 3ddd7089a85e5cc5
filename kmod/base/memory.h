/* SPDX-License-Identifier: GPL-2.0 */
/* The fixed memory budget. Every table is taken from it while ksan.ko loads, and never later. */
#ifndef _KSAN_BASE_MEMORY_H
#define _KSAN_BASE_MEMORY_H

#include <linux/types.h>

/**
 * ksan_memory_charge() - count memory that the caller allocates itself
 * @bytes: how much
 *
 * Return: false, after a message in the kernel log, if the budget has no room.
 */
bool ksan_memory_charge(size_t bytes);

/**
 * ksan_memory_take() - allocate an array that lasts until ksan.ko is unloaded
 * @count: the number of elements
 * @size: the size of each
 *
 * Return: zeroed, page-aligned memory; or NULL, after a message in the kernel log.
 */
void *ksan_memory_take(size_t count, size_t size);

/**
 * ksan_memory_limited_table() - allocate an array whose length follows from the budget
 * @share: it takes at most 1/@share of the budget, and at most half of what is left
 * @size: the size of an element
 * @limit: the most elements that it may have
 * @mask: gets the number of elements, which is a power of two, less one
 *
 * Return: as ksan_memory_take().
 */
void *ksan_memory_limited_table(unsigned int share, size_t size, size_t limit, unsigned int *mask);

/**
 * ksan_memory_table() - ksan_memory_limited_table() with no limit
 * @share: it takes at most 1/@share of the budget, and at most half of what is left
 * @size: the size of an element
 * @mask: gets the number of elements less one
 *
 * Return: as ksan_memory_take().
 */
void *ksan_memory_table(unsigned int share, size_t size, unsigned int *mask);

void ksan_memory_exit(void);

#endif
