/* SPDX-License-Identifier: GPL-2.0 */
/* A range of kernel addresses. */
#ifndef _KSAN_BASE_RANGE_H
#define _KSAN_BASE_RANGE_H

#include <linux/types.h>

struct ksan_range {
	unsigned long base;
	unsigned long size;
};

/**
 * ksan_in_range() - test an address against a range
 * @range: the range
 * @address: the address
 *
 * Return: whether the range holds it.
 */
static inline bool ksan_in_range(const struct ksan_range *range, unsigned long address)
{
	return address - range->base < range->size;
}

#endif
