// SPDX-License-Identifier: GPL-2.0
/* The values lie in an array behind the sets, so that a lookup reads only the keys. */

#include <linux/jiffies.h>
#include <linux/sched.h>

#include "lib/lru.h"
#include "lib/trylock.h"

#define WAYS	ARRAY_SIZE(((struct ksan_lru_set *)NULL)->ways)
#define SPINS	256

static u64 worth(const struct ksan_lru_way *way)
{
	return way->key ? BIT_ULL(32) - ((u32)jiffies - way->last_used) : 0;
}

static void *value_of(const struct ksan_lru *lru, unsigned int index, const struct ksan_lru_way *way)
{
	return lru->values + (index * WAYS + (way - lru->table.sets[index].ways)) * lru->value_size;
}

static noinline struct ksan_lru_way *add(struct ksan_lru *lru, unsigned int index, const void *key)
{
	struct ksan_lru_way *victim = ksan_set_victim(way, &lru->table.sets[index], worth(way));

	if (victim->key) {
		lru->evicted(victim->key, value_of(lru, index, victim));
		memset(value_of(lru, index, victim), 0, lru->value_size);
	}
	WRITE_ONCE(victim->key, key);
	return victim;
}

void *ksan_lru_lock(struct ksan_lru *lru, const void *key, bool create)
{
	const unsigned int index = ksan_lru_index(lru, key);
	struct ksan_lru_set *set = &lru->table.sets[index];
	struct ksan_lru_way *found;

	if (!key || !ksan_trylock(&set->lock, SPINS))
		return NULL;

	found = ksan_set_find(way, set, way->key == key);
	if (!found && create)
		found = add(lru, index, key);
	if (!found) {
		ksan_unlock(&set->lock);
		return NULL;
	}

	found->last_used = jiffies;
	return value_of(lru, index, found);
}

void ksan_lru_unlock(struct ksan_lru *lru, const void *key)
{
	ksan_unlock(&lru->table.sets[ksan_lru_index(lru, key)].lock);
}

void ksan_lru_visit(struct ksan_lru *lru, void *copy, void (*visit)(const void *key, void *data),
		    void *data)
{
	const struct ksan_lru_set *set;
	const struct ksan_lru_way *way;

	ksan_for_each_set(set, &lru->table) {
		ksan_for_each_way(way, set) {
			const void *key = READ_ONCE(way->key);
			const void *value = ksan_lru_lock(lru, key, false);

			if (!value)
				continue;
			memcpy(copy, value, lru->value_size);
			ksan_lru_unlock(lru, key);
			visit(key, data);
		}
		cond_resched();
	}
}

int ksan_lru_init(struct ksan_lru *lru, unsigned int share, size_t max_entries, size_t value_size,
		  void (*evicted)(const void *key, const void *value))
{
	lru->table.sets = ksan_memory_limited_table(share, sizeof(*lru->table.sets) + WAYS * value_size,
						    max_entries / WAYS, &lru->table.mask);
	if (!lru->table.sets)
		return -ENOMEM;

	lru->values = &lru->table.sets[lru->table.mask + 1];
	lru->value_size = value_size;
	lru->evicted = evicted;
	return 0;
}
