// SPDX-License-Identifier: GPL-2.0

#include <linux/uaccess.h>

#include "base/memory.h"
#include "base/stats.h"
#include "lib/depot.h"
#include "lib/intern.h"

static struct ksan_depot depot;

u32 ksan_intern_find(const unsigned long *words, unsigned int count)
{
	return ksan_depot_find(&depot, words, count);
}

u32 ksan_intern(const unsigned long *words, unsigned int count, bool speculative)
{
	u32 handle;
	bool added;

	if (speculative && atomic_read(&depot.used) > depot.pool_words / 8 * 7)
		return ksan_intern_find(words, count);

	handle = ksan_depot_save(&depot, words, count, &added);
	if (added)
		ksan_add(depot_bytes, (count + 1) * sizeof(*words));
	return handle;
}

unsigned int ksan_interned(u32 handle, const unsigned long **words)
{
	return ksan_depot_fetch(&depot, handle, words);
}

u32 ksan_intern_name(const char *name)
{
	unsigned long words[KSAN_NAME_SIZE / sizeof(long)] = {};
	char *text = (char *)words, byte;
	unsigned int length = 0;

	while (length < KSAN_NAME_SIZE - 1 && !get_kernel_nofault(byte, name + length) && byte)
		text[length++] = byte;
	return length ? ksan_intern(words, length / sizeof(long) + 1, false) : 0;
}

const char *ksan_interned_name(u32 handle)
{
	const unsigned long *words;

	return ksan_interned(handle, &words) ? (const char *)words : "";
}

int ksan_intern_init(void)
{
	unsigned int bucket_mask, pool_mask;
	u32 *buckets = ksan_memory_table(256, sizeof(*buckets), &bucket_mask);
	unsigned long *pool = ksan_memory_table(8, sizeof(*pool), &pool_mask);

	if (!buckets || !pool)
		return -ENOMEM;

	ksan_depot_init(&depot, buckets, bucket_mask + 1, pool, pool_mask + 1);
	ksan_intern(pool, 0, false);
	return 0;
}
