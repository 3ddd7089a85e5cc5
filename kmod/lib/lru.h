/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A map from addresses to values of one size, with a lock for each set. A full set evicts
 * its least recently used entry. All but init and visit are safe in any context.
 */
#ifndef _KSAN_LIB_LRU_H
#define _KSAN_LIB_LRU_H

#include "lib/table.h"

struct ksan_lru_set {
	unsigned long lock;
	struct ksan_lru_way {
		const void *key;	/* NULL if the way is free */
		u32 last_used;		/* in jiffies */
	} ways[4];
};

struct ksan_lru {
	KSAN_TABLE(struct ksan_lru_set) table;
	void *values;
	size_t value_size;
	void (*evicted)(const void *key, const void *value);
};

/**
 * ksan_lru_init() - take a map's room from the memory budget
 * @lru: the map
 * @share: it takes at most 1/@share of the memory budget
 * @max_entries: and has at most this many entries
 * @value_size: the size of a value
 * @evicted: called with each entry that is evicted, under its set's lock
 *
 * Return: 0 or -ENOMEM.
 */
int ksan_lru_init(struct ksan_lru *lru, unsigned int share, size_t max_entries, size_t value_size,
		  void (*evicted)(const void *key, const void *value));

/**
 * ksan_lru_index() - number a key's set, for a user that keeps something for each set
 * @lru: the map
 * @key: any address
 *
 * Return: from 0 to the table's mask.
 */
static inline unsigned int ksan_lru_index(const struct ksan_lru *lru, const void *key)
{
	return hash_ptr(key, 32) & lru->table.mask;
}

/**
 * ksan_lru_lock() - look a key up, and lock its set
 * @lru: the map
 * @key: an address; NULL is never found
 * @create: whether to add the key, with a zeroed value, if it is missing
 *
 * An entry may be evicted whenever its set is not locked.
 *
 * Return: the value, with preemption off. NULL, with nothing locked, if the key is
 * missing or the set stayed busy.
 */
void *ksan_lru_lock(struct ksan_lru *lru, const void *key, bool create);

/**
 * ksan_lru_unlock() - undo a ksan_lru_lock() that returned a value
 * @lru: the map
 * @key: the same key
 */
void ksan_lru_unlock(struct ksan_lru *lru, const void *key);

/**
 * ksan_lru_visit() - go through all entries, with no lock held during the calls
 * @lru: the map
 * @copy: gets each value in turn
 * @visit: called after that, with the value's key
 * @data: passed to @visit
 *
 * Context: May sleep.
 */
void ksan_lru_visit(struct ksan_lru *lru, void *copy, void (*visit)(const void *key, void *data),
		    void *data);

#endif
