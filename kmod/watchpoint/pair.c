// SPDX-License-Identifier: GPL-2.0

#include <linux/hash.h>

#include "watchpoint/pair.h"
#include "sampling/site.h"
#include "base/memory.h"
#include "base/stats.h"

#define WAYS 4

static struct ksan_pair *pairs __read_mostly;
static unsigned int pair_mask __read_mostly;

static bool is_in_use(u64 key)
{
	return ksan_site_by_id(upper_32_bits(key)) && ksan_site_by_id(lower_32_bits(key));
}

struct ksan_pair *ksan_pair_get(u32 site, u32 other, bool *new)
{
	u64 key = (u64)site << 32 | other;
	struct ksan_pair *set = &pairs[hash_64(key, 32) & pair_mask & -WAYS], *victim = NULL;
	unsigned int i;

	*new = false;
	for (i = 0; i < WAYS; i++)
		if (atomic64_read(&set[i].key) == key)
			return &set[i];

	for (i = 0; i < WAYS && !victim; i++)
		if (!is_in_use(atomic64_read(&set[i].key)))
			victim = &set[i];
	if (!victim) {
		victim = &set[jiffies % WAYS];
		ksan_count(dropped_pairs);
	}

	atomic64_set(&victim->key, key);
	WRITE_ONCE(victim->tries.count, 0);
	WRITE_ONCE(victim->tries.due, jiffies);
	WRITE_ONCE(victim->idle, 0);
	ksan_count(pairs);
	*new = true;
	return victim;
}

int ksan_pair_init(void)
{
	pairs = ksan_memory_table(32, sizeof(*pairs), &pair_mask);
	return pairs && pair_mask >= WAYS - 1 ? 0 : -ENOMEM;
}
