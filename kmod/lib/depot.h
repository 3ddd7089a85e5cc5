/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Stores each distinct array of words once and for good, under a 32-bit handle.
 * Unlike the kernel's stack depot, it takes no lock and allocates nothing, so
 * any context may write it.
 */
#ifndef _KSAN_DEPOT_H
#define _KSAN_DEPOT_H

#include <linux/atomic.h>
#include <linux/types.h>

struct ksan_depot {
	u32 *buckets;		/* each the handle of the newest entry of its chain */
	unsigned long *pool;
	unsigned int bucket_mask;
	unsigned int pool_words;
	atomic_t used;		/* words of the pool */
};

/**
 * ksan_depot_init() - set a depot up in the caller's memory
 * @depot: the depot
 * @buckets: zeroed
 * @nr_buckets: a power of two
 * @pool: room for the entries
 * @pool_words: its size
 */
void ksan_depot_init(struct ksan_depot *depot, u32 *buckets, unsigned int nr_buckets,
		     unsigned long *pool, unsigned int pool_words);

/**
 * ksan_depot_save() - store an array, unless it is there already
 * @depot: the depot
 * @words: the array
 * @count: its length
 * @added: set if it was not there before
 *
 * Return: its handle, or 0 if the depot is full.
 */
u32 ksan_depot_save(struct ksan_depot *depot, const unsigned long *words, unsigned int count,
		    bool *added);

/**
 * ksan_depot_find() - look an array up
 * @depot: the depot
 * @words: the array
 * @count: its length
 *
 * Return: its handle, or 0 if it was never saved.
 */
u32 ksan_depot_find(const struct ksan_depot *depot, const unsigned long *words, unsigned int count);

/**
 * ksan_depot_fetch() - get an array back
 * @depot: the depot
 * @handle: its handle, or 0 for an empty array
 * @words: gets its address
 *
 * Return: its length.
 */
unsigned int ksan_depot_fetch(const struct ksan_depot *depot, u32 handle,
			      const unsigned long **words);

#endif
