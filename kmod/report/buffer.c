// SPDX-License-Identifier: GPL-2.0

#include <linux/hash.h>
#include <linux/log2.h>

#include "report/buffer.h"

/* The table of counts is at most a quarter full until findings are being lost anyway. */
#define MAX_TRIES		64
#define MIN_COUNTS	1024U

static unsigned int nr_counts(unsigned int capacity)
{
	return roundup_pow_of_two(max(capacity * 4, MIN_COUNTS));
}

size_t ksan_buffer_size(unsigned int capacity)
{
	return nr_counts(capacity) * sizeof(struct ksan_occurrences) +
	       capacity * sizeof(struct ksan_record);
}

void ksan_buffer_init(struct ksan_buffer *buffer, void *memory, unsigned int capacity)
{
	buffer->counts = memory;
	buffer->count_mask = nr_counts(capacity) - 1;
	buffer->records = (struct ksan_record *)&buffer->counts[nr_counts(capacity)];
	buffer->capacity = capacity;
	ksan_buffer_clear(buffer);
}

void ksan_buffer_clear(struct ksan_buffer *buffer)
{
	memset(buffer->counts, 0, ksan_buffer_size(buffer->capacity));
	atomic64_set(&buffer->offered, 0);
}

/* Returns the entry of @key, else the free one where it belongs, else NULL. */
static struct ksan_occurrences *probe(struct ksan_buffer *buffer, u64 key, u64 *found)
{
	unsigned int start = hash_64(key, 32), i;

	for (i = 0; i < MAX_TRIES; i++) {
		struct ksan_occurrences *seen = &buffer->counts[(start + i) & buffer->count_mask];

		*found = atomic64_read(&seen->key);
		if (*found == key || !*found)
			return seen;
	}
	return NULL;
}

u64 ksan_buffer_count(struct ksan_buffer *buffer, u64 key, unsigned int more)
{
	u64 found;
	struct ksan_occurrences *seen = probe(buffer, key, &found);

	if (!seen || !found)
		return 0;
	return more ? atomic64_add_return(more, &seen->count) : atomic64_read(&seen->count);
}

u64 ksan_buffer_catches(struct ksan_buffer *buffer, u64 key)
{
	u64 found;
	struct ksan_occurrences *seen = probe(buffer, key, &found);

	return seen && found ? atomic64_read(&seen->catches) : 0;
}

enum ksan_outcome ksan_buffer_add(struct ksan_buffer *buffer, u64 key,
				  const struct ksan_finding *finding)
{
	static const struct ksan_occurrences once = { .count = ATOMIC64_INIT(1) };
	struct ksan_occurrences *seen;
	u64 found, index;

	do {
		seen = probe(buffer, key, &found);
	} while (seen && !found && atomic64_cmpxchg(&seen->key, 0, key));

	if (seen) {
		atomic64_inc(&seen->count);
		if (finding->evidence == KSAN_CAUGHT)
			atomic64_inc(&seen->catches);
		set_bit(finding->value, &seen->values);
		if (found)
			return KSAN_REPEATED;
	}

	index = atomic64_fetch_inc(&buffer->offered);
	if (index >= buffer->capacity)
		return KSAN_LOST;

	buffer->records[index].finding = *finding;
	/* Pairs with ksan_buffer_record(). */
	smp_store_release(&buffer->records[index].occurrences, seen ?: &once);
	return KSAN_STORED;
}

const struct ksan_record *ksan_buffer_record(const struct ksan_buffer *buffer, u64 index)
{
	/* Pairs with ksan_buffer_add(). */
	if (index >= buffer->capacity || !smp_load_acquire(&buffer->records[index].occurrences))
		return NULL;
	return &buffer->records[index];
}
