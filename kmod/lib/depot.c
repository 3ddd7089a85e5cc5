// SPDX-License-Identifier: GPL-2.0

#include <linux/jhash.h>
#include <linux/overflow.h>
#include <linux/string.h>

#include "lib/depot.h"

/* An entry never changes once a bucket leads to it. Its handle is its index in the pool. */
struct depot_entry {
	u32 next;
	u16 check;	/* the hash's upper half */
	u16 count;
	unsigned long words[];
};

static struct depot_entry *entry_at(const struct ksan_depot *depot, u32 handle)
{
	return (struct depot_entry *)&depot->pool[handle];
}

void ksan_depot_init(struct ksan_depot *depot, u32 *buckets, unsigned int nr_buckets,
		     unsigned long *pool, unsigned int pool_words)
{
	depot->buckets = buckets;
	depot->bucket_mask = nr_buckets - 1;
	depot->pool = pool;
	depot->pool_words = pool_words;
	atomic_set(&depot->used, 1);
}

/* Searches a chain from @handle up to @end. */
static u32 search(const struct ksan_depot *depot, u32 handle, u32 end, u16 check,
		  const unsigned long *words, unsigned int count)
{
	for (; handle != end; handle = entry_at(depot, handle)->next) {
		const struct depot_entry *entry = entry_at(depot, handle);

		if (entry->check == check && entry->count == count &&
		    !memcmp(entry->words, words, count * sizeof(*words)))
			return handle;
	}
	return 0;
}

static u32 hash_of(const unsigned long *words, unsigned int count)
{
	return jhash2((const u32 *)words, count * (sizeof(*words) / sizeof(u32)), 0);
}

u32 ksan_depot_find(const struct ksan_depot *depot, const unsigned long *words, unsigned int count)
{
	u32 hash = hash_of(words, count);

	/* Pairs with the cmpxchg() in ksan_depot_save(). */
	return search(depot, smp_load_acquire(&depot->buckets[hash & depot->bucket_mask]), 0,
		      hash >> 16, words, count);
}

static u32 reserve(struct ksan_depot *depot, unsigned int words)
{
	int used = atomic_read(&depot->used);

	do {
		if (words > depot->pool_words - used)
			return 0;
	} while (!atomic_try_cmpxchg_relaxed(&depot->used, &used, used + words));
	return used;
}

u32 ksan_depot_save(struct ksan_depot *depot, const unsigned long *words, unsigned int count,
		    bool *added)
{
	u32 hash = hash_of(words, count);
	u32 *bucket = &depot->buckets[hash & depot->bucket_mask];
	/* Pairs with the cmpxchg() below. */
	u32 head = smp_load_acquire(bucket);
	u32 handle = search(depot, head, 0, hash >> 16, words, count);
	struct depot_entry *entry;

	*added = false;
	if (handle)
		return handle;

	handle = reserve(depot, struct_size(entry, words, count) / sizeof(*words));
	if (!handle)
		return 0;

	entry = entry_at(depot, handle);
	entry->check = hash >> 16;
	entry->count = count;
	memcpy(entry->words, words, count * sizeof(*words));

	for (;;) {
		u32 twin;

		entry->next = head;
		head = cmpxchg(bucket, entry->next, handle);
		if (head == entry->next)
			break;

		/* Someone else may have just added the same words. */
		twin = search(depot, head, entry->next, entry->check, words, count);
		if (twin)
			return twin;
	}
	*added = true;
	return handle;
}

unsigned int ksan_depot_fetch(const struct ksan_depot *depot, u32 handle,
			      const unsigned long **words)
{
	*words = entry_at(depot, handle)->words;
	return handle ? entry_at(depot, handle)->count : 0;
}
