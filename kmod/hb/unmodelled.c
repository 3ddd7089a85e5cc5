// SPDX-License-Identifier: GPL-2.0

#include <linux/atomic.h>
#include <linux/hash.h>
#include <linux/sort.h>

#include "hb/unmodelled.h"
#include "lib/intern.h"
#include "base/stats.h"

static struct {
	u32 name;
	atomic_t count;
} blamed[KSAN_MAX_BLAMED];

void ksan_blame(const char *cause)
{
	u32 name = cause ? ksan_store_name(cause) : 0;
	unsigned int i;

	for (i = 0; name && i < KSAN_MAX_BLAMED; i++) {
		unsigned int slot = (hash_32(name, 32) + i) % KSAN_MAX_BLAMED;
		u32 found = cmpxchg(&blamed[slot].name, 0, name);

		if (!found || found == name) {
			atomic_inc(&blamed[slot].count);
			return;
		}
	}
	ksan_count(dropped_causes);
}

static int worst_first(const void *a, const void *b)
{
	u32 left = ((const struct ksan_blamed *)a)->count;
	u32 right = ((const struct ksan_blamed *)b)->count;

	return (left < right) - (left > right);
}

unsigned int ksan_blame_ranking(struct ksan_blamed *list)
{
	unsigned int length = 0, i;

	for (i = 0; i < KSAN_MAX_BLAMED; i++) {
		list[length].count = atomic_read_acquire(&blamed[i].count);
		list[length].name = READ_ONCE(blamed[i].name);
		if (list[length].count)
			length++;
	}
	sort(list, length, sizeof(*list), worst_first, NULL);
	return length;
}
