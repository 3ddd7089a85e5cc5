/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Set-associative tables of a fixed size. A key selects one set, and may be in any of
 * that set's few ways; a full set evicts one. Each user declares its own set, a struct
 * with an array named "ways", and does its own synchronisation.
 */
#ifndef _KSAN_LIB_TABLE_H
#define _KSAN_LIB_TABLE_H

#include <linux/errno.h>
#include <linux/hash.h>
#include <linux/kernel.h>

#include "base/memory.h"

/* The type of a table of @set_type. Its mask is the number of sets, less one. */
#define KSAN_TABLE(set_type) struct { typeof(set_type) *sets; unsigned int mask; }

/**
 * ksan_table_init() - take a table's room from the memory budget
 * @table: a KSAN_TABLE()
 * @share: it takes at most 1/@share of the memory budget
 * @max_entries: and has at most this many ways in all
 *
 * Return: 0 or -ENOMEM.
 */
#define ksan_table_init(table, share, max_entries) ({						\
	typeof(table) __table = (table);							\
												\
	__table->sets = ksan_memory_limited_table(share, sizeof(*__table->sets),		\
				(max_entries) / ARRAY_SIZE(__table->sets->ways), &__table->mask);	\
	__table->sets ? 0 : -ENOMEM;								\
})

/**
 * ksan_table_set() - select a set
 * @table: a KSAN_TABLE()
 * @index: a hash of the key
 */
#define ksan_table_set(table, index) (&(table)->sets[(index) & (table)->mask])

/**
 * ksan_near_index() - hash a position in memory, keeping neighbours together
 * @unit: an address, divided by the number of bytes that share a set
 * @seed: keeps different sizes of unit apart in one table
 *
 * Runs of 64 units go to consecutive sets, which spares the TLB.
 *
 * Return: an index for ksan_table_set().
 */
static inline unsigned int ksan_near_index(unsigned long unit, unsigned int seed)
{
	return hash_long(unit / 64 + seed, 32) + unit;
}

#define ksan_for_each_set(set, table) \
	for (set = (table)->sets; set <= (table)->sets + (table)->mask; set++)

#define ksan_for_each_way(way, set) \
	for (way = (set)->ways; way < (set)->ways + ARRAY_SIZE((set)->ways); way++)

/**
 * ksan_set_find() - search a set
 * @way: a name for the pointer that @condition tests
 * @set: the set
 * @condition: an expression
 *
 * Return: the first way for which @condition is true, or NULL.
 */
#define ksan_set_find(way, set, condition) ({		\
	typeof(set) __set = (set);			\
	typeof(&*__set->ways) way, __found = NULL;	\
							\
	ksan_for_each_way(way, __set) {			\
		if (condition) {			\
			__found = way;			\
			break;				\
		}					\
	}						\
	__found;					\
})

/**
 * ksan_set_victim() - choose the way that a new entry takes
 * @way: a name for the pointer that @worth rates
 * @set: the set
 * @worth: an unsigned expression, which is 0 for a way that can be had at no loss
 *
 * Return: the first way of the lowest worth.
 */
#define ksan_set_victim(way, set, worth) ({			\
	typeof(set) __set = (set);				\
	typeof(&*__set->ways) way, __victim = __set->ways;	\
	u64 __lowest = U64_MAX;					\
								\
	ksan_for_each_way(way, __set) {				\
		u64 __worth = (worth);				\
								\
		if (__worth < __lowest) {			\
			__victim = way;				\
			__lowest = __worth;			\
		}						\
		if (!__lowest)					\
			break;					\
	}							\
	__victim;						\
})

/**
 * ksan_set_any() - choose a way by chance, in a table whose entries are all worth the same
 * @set: the set
 * @random: any number
 */
#define ksan_set_any(set, random) (&(set)->ways[(random) % ARRAY_SIZE((set)->ways)])

#endif
