/* SPDX-License-Identifier: GPL-2.0 */
/*
 * IDs for the slots of an array. An ID's low bits are its slot, and the rest tell one user
 * of the slot from the next, so a stale ID finds nothing. An ID is never 0, and never has
 * the top bit. All but init are safe in any context.
 */
#ifndef _KSAN_LIB_ID_POOL_H
#define _KSAN_LIB_ID_POOL_H

#include <linux/atomic.h>
#include <linux/bitops.h>
#include <linux/errno.h>

#include "base/memory.h"

struct ksan_id_pool {
	unsigned long *used;	/* a bit for each slot */
	unsigned int mask;
	atomic_t count;
	atomic_t last;
};

/**
 * ksan_id_take() - reserve a slot
 * @pool: the pool
 *
 * An eighth of the slots stays free, which keeps the search short.
 *
 * Return: the slot's new ID, or 0 if the pool is full.
 */
static inline u32 ksan_id_take(struct ksan_id_pool *pool)
{
	u32 id;

	if (!atomic_add_unless(&pool->count, 1, pool->mask / 8 * 7))
		return 0;

	do {
		id = atomic_inc_return(&pool->last) & S32_MAX;
	} while (!id || test_and_set_bit_lock(id & pool->mask, pool->used));
	return id;
}

/**
 * ksan_id_put() - give a slot back
 * @pool: the pool
 * @id: from ksan_id_take()
 */
static inline void ksan_id_put(struct ksan_id_pool *pool, u32 id)
{
	clear_bit_unlock(id & pool->mask, pool->used);
	atomic_dec(&pool->count);
}

/**
 * ksan_id_pool_init() - take a pool's room from the memory budget
 * @pool: the pool
 * @mask: the number of slots, which is a power of two, less one
 *
 * Return: 0 or -ENOMEM.
 */
static inline int ksan_id_pool_init(struct ksan_id_pool *pool, unsigned int mask)
{
	pool->mask = mask;
	pool->used = ksan_memory_take(BITS_TO_LONGS(mask + 1), sizeof(long));
	return pool->used ? 0 : -ENOMEM;
}

#endif
