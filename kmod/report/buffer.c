// SPDX-License-Identifier: GPL-2.0

#include <linux/hash.h>
#include <linux/log2.h>

#include "report/buffer.h"

/* The tallies are at most a quarter full until findings are being lost anyway. */
#define PROBES		64
#define MIN_TALLIES	1024U

static unsigned int nr_tallies(unsigned int capacity)
{
	return roundup_pow_of_two(max(capacity * 4, MIN_TALLIES));
}

size_t ksan_buffer_size(unsigned int capacity)
{
	return nr_tallies(capacity) * sizeof(struct ksan_tally) +
	       capacity * sizeof(struct ksan_record);
}

void ksan_buffer_init(struct ksan_buffer *buffer, void *memory, unsigned int capacity)
{
	buffer->tallies = memory;
	buffer->tally_mask = nr_tallies(capacity) - 1;
	buffer->records = (struct ksan_record *)&buffer->tallies[nr_tallies(capacity)];
	buffer->capacity = capacity;
	ksan_buffer_clear(buffer);
}

void ksan_buffer_clear(struct ksan_buffer *buffer)
{
	memset(buffer->tallies, 0, ksan_buffer_size(buffer->capacity));
	atomic64_set(&buffer->offered, 0);
}

/* The tally of @key, else the free one where it belongs, else NULL. */
static struct ksan_tally *probe(struct ksan_buffer *buffer, u64 key, u64 *found)
{
	unsigned int start = hash_64(key, 32), i;

	for (i = 0; i < PROBES; i++) {
		struct ksan_tally *tally = &buffer->tallies[(start + i) & buffer->tally_mask];

		*found = atomic64_read(&tally->key);
		if (*found == key || !*found)
			return tally;
	}
	return NULL;
}

u64 ksan_buffer_tally(struct ksan_buffer *buffer, u64 key, unsigned int more)
{
	u64 found;
	struct ksan_tally *tally = probe(buffer, key, &found);

	if (!tally || !found)
		return 0;
	return more ? atomic64_add_return(more, &tally->count) : atomic64_read(&tally->count);
}

u64 ksan_buffer_catches(struct ksan_buffer *buffer, u64 key)
{
	u64 found;
	struct ksan_tally *tally = probe(buffer, key, &found);

	return tally && found ? atomic64_read(&tally->catches) : 0;
}

enum ksan_outcome ksan_buffer_add(struct ksan_buffer *buffer, u64 key,
				  const struct ksan_finding *finding)
{
	static const struct ksan_tally once = { .count = ATOMIC64_INIT(1) };
	struct ksan_tally *tally;
	u64 found, index;

	do {
		tally = probe(buffer, key, &found);
	} while (tally && !found && atomic64_cmpxchg(&tally->key, 0, key));

	if (tally) {
		atomic64_inc(&tally->count);
		if (finding->evidence == KSAN_CAUGHT)
			atomic64_inc(&tally->catches);
		set_bit(finding->value, &tally->values);
		if (found)
			return KSAN_REPEATED;
	}

	index = atomic64_fetch_inc(&buffer->offered);
	if (index >= buffer->capacity)
		return KSAN_LOST;

	buffer->records[index].finding = *finding;
	/* Pairs with ksan_buffer_record(). */
	smp_store_release(&buffer->records[index].tally, tally ?: &once);
	return KSAN_STORED;
}

const struct ksan_record *ksan_buffer_record(const struct ksan_buffer *buffer, u64 index)
{
	/* Pairs with ksan_buffer_add(). */
	if (index >= buffer->capacity || !smp_load_acquire(&buffer->records[index].tally))
		return NULL;
	return &buffer->records[index];
}
