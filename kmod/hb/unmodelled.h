/* SPDX-License-Identifier: GPL-2.0 */
/* Counts the suspects that each cause of a raised floor kept from being proven. */
#ifndef _KSAN_HB_UNMODELLED_H
#define _KSAN_HB_UNMODELLED_H

#include <linux/types.h>

#define KSAN_MAX_UNMODELLED 1024

/**
 * struct ksan_unmodelled - a call with no model, or a lock or flag that is not private
 * @name: its interned name
 * @count: how many suspects went unproven with this as the last cause of a raised floor
 */
struct ksan_unmodelled {
	u32 name;
	u32 count;
};

/* Counts one suspect for @cause, which may be NULL. Safe in any context. */
void ksan_unmodelled_count(const char *cause);

/**
 * ksan_unmodelled_ranking() - list the causes, the highest count first
 * @list: has room for KSAN_MAX_UNMODELLED
 *
 * Return: their number.
 */
unsigned int ksan_unmodelled_ranking(struct ksan_unmodelled *list);

#endif
