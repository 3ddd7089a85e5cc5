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

/* @buckets must be zeroed, and their number a power of two. */
void ksan_depot_init(struct ksan_depot *depot, u32 *buckets, unsigned int nr_buckets,
		     unsigned long *pool, unsigned int pool_words);

/* Returns 0 if the depot is full. Sets *@added if the words were not there before. */
u32 ksan_depot_save(struct ksan_depot *depot, const unsigned long *words, unsigned int count,
		    bool *added);

/* Returns 0 if the words were never saved. */
u32 ksan_depot_find(const struct ksan_depot *depot, const unsigned long *words, unsigned int count);

/* Returns the number of words; handle 0 has none. */
unsigned int ksan_depot_fetch(const struct ksan_depot *depot, u32 handle,
			      const unsigned long **words);

#endif
