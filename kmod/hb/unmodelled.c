// SPDX-License-Identifier: GPL-2.0

#include <linux/atomic.h>
#include <linux/hash.h>
#include <linux/sort.h>

#include "base/stats.h"
#include "hb/unmodelled.h"
#include "lib/intern.h"

static struct {
	u32 name;
	atomic_t count;
} causes[KSAN_MAX_UNMODELLED];

void ksan_unmodelled_count(const char *cause)
{
	u32 name = cause ? ksan_intern_name(cause) : 0;
	unsigned int i;

	for (i = 0; name && i < KSAN_MAX_UNMODELLED; i++) {
		unsigned int slot = (hash_32(name, 32) + i) % KSAN_MAX_UNMODELLED;
		u32 found = cmpxchg(&causes[slot].name, 0, name);

		if (!found || found == name) {
			atomic_inc(&causes[slot].count);
			return;
		}
	}
	ksan_count(dropped_causes);
}

static int worst_first(const void *a, const void *b)
{
	u32 left = ((const struct ksan_unmodelled *)a)->count;
	u32 right = ((const struct ksan_unmodelled *)b)->count;

	return (left < right) - (left > right);
}

unsigned int ksan_unmodelled_ranking(struct ksan_unmodelled *list)
{
	unsigned int length = 0, i;

	for (i = 0; i < KSAN_MAX_UNMODELLED; i++) {
		list[length].count = atomic_read_acquire(&causes[i].count);
		list[length].name = READ_ONCE(causes[i].name);
		if (list[length].count)
			length++;
	}
	sort(list, length, sizeof(*list), worst_first, NULL);
	return length;
}
