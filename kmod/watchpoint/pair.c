// SPDX-License-Identifier: GPL-2.0
/* Any CPU updates a pair with no lock, since a lost update costs a stall at worst. */

#include <linux/jiffies.h>

#include "base/stats.h"
#include "lib/table.h"
#include "watchpoint/pair.h"

struct set {
	struct ksan_pair ways[4];
};

static KSAN_TABLE(struct set) pairs __read_mostly;

static bool is_in_use(u64 key)
{
	return ksan_site_by_id(upper_32_bits(key)) && ksan_site_by_id(lower_32_bits(key));
}

struct ksan_pair *ksan_pair_get(u32 site, u32 other, bool *new)
{
	u64 key = (u64)site << 32 | other;
	struct set *set = ksan_table_set(&pairs, hash_64(key, 32));
	struct ksan_pair *pair = ksan_set_find(way, set, atomic64_read(&way->key) == key);

	*new = !pair;
	if (pair)
		return pair;

	pair = ksan_set_find(way, set, !is_in_use(atomic64_read(&way->key)));
	if (!pair) {
		pair = ksan_set_any(set, jiffies);
		ksan_count(dropped_pairs);
	}

	atomic64_set(&pair->key, key);
	WRITE_ONCE(pair->attempts.count, 0);
	WRITE_ONCE(pair->attempts.due, jiffies);
	WRITE_ONCE(pair->idle, 0);
	ksan_count(pairs);
	return pair;
}

int ksan_pair_init(void)
{
	return ksan_table_init(&pairs, 32, SIZE_MAX);
}
