/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A small set of addresses that takes no lock, so that a removal cannot fail. It may
 * forget a member, and never has one that was not added. All but init are safe in any context.
 */
#ifndef _KSAN_LIB_ADDRESS_SET_H
#define _KSAN_LIB_ADDRESS_SET_H

#include <linux/atomic.h>
#include <linux/jiffies.h>

#include "lib/table.h"

#define KSAN_ADDRESS_SET_SIZE 2048

struct ksan_address_bucket {
	const void *ways[8];	/* NULL where free */
};

struct ksan_address_set {
	KSAN_TABLE(struct ksan_address_bucket) table;
};

static inline struct ksan_address_bucket *ksan_address_bucket(const struct ksan_address_set *set,
							      const void *address)
{
	return ksan_table_set(&set->table, hash_ptr(address, 32));
}

/**
 * ksan_address_set_has() - test for a member
 * @set: the set
 * @address: not NULL
 *
 * Return: whether it is one.
 */
static inline bool ksan_address_set_has(const struct ksan_address_set *set, const void *address)
{
	return ksan_set_find(way, ksan_address_bucket(set, address), READ_ONCE(*way) == address);
}

/**
 * ksan_address_set_assign() - add an address or remove it
 * @set: the set
 * @address: NULL is ignored
 * @member: whether it is to be a member
 *
 * Return: false if another member was evicted to make room.
 */
static inline bool ksan_address_set_assign(struct ksan_address_set *set, const void *address,
					   bool member)
{
	struct ksan_address_bucket *bucket = ksan_address_bucket(set, address);
	const void **old;

	ksan_for_each_way(old, bucket)
		cmpxchg(old, address, NULL);
	if (!member || !address || ksan_set_find(way, bucket, !cmpxchg(way, NULL, address)))
		return true;

	WRITE_ONCE(*ksan_set_any(bucket, jiffies), address);
	return false;
}

/**
 * ksan_address_set_init() - take a set's room from the memory budget
 * @set: the set
 *
 * Return: 0 or -ENOMEM.
 */
static inline int ksan_address_set_init(struct ksan_address_set *set)
{
	return ksan_table_init(&set->table, 1, KSAN_ADDRESS_SET_SIZE);
}

#endif
