/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Preallocated room for findings, which any context may add to without a lock.
 * Each key is stored once and counted after that. When the room is used up, the
 * buffer keeps what it has.
 */
#ifndef _KSAN_BUFFER_H
#define _KSAN_BUFFER_H

#include <linux/atomic.h>

#include "report/finding.h"

struct ksan_tally {
	atomic64_t key;
	atomic64_t count;
	atomic64_t catches;	/* those of the count that were caught */
	unsigned long values;	/* a bit for each enum ksan_value that it has had */
};

struct ksan_record {
	const struct ksan_tally *tally;	/* set last, when the finding is whole */
	struct ksan_finding finding;
};

struct ksan_buffer {
	struct ksan_record *records;
	struct ksan_tally *tallies;	/* a hash table, which also knows lost keys */
	unsigned int capacity;
	unsigned int tally_mask;
	atomic64_t offered;		/* findings stored, or lost */
};

enum ksan_outcome { KSAN_STORED, KSAN_REPEATED, KSAN_LOST };

size_t ksan_buffer_size(unsigned int capacity);
void ksan_buffer_init(struct ksan_buffer *buffer, void *memory, unsigned int capacity);

/* Nobody else may be using the buffer. */
void ksan_buffer_clear(struct ksan_buffer *buffer);

enum ksan_outcome ksan_buffer_add(struct ksan_buffer *buffer, u64 key,
				  const struct ksan_finding *finding);

/* How often @key was added, counting @more times now. Zero if it never was. */
u64 ksan_buffer_tally(struct ksan_buffer *buffer, u64 key, unsigned int more);

u64 ksan_buffer_catches(struct ksan_buffer *buffer, u64 key);

/* NULL if @index is not in use, or is still being written. */
const struct ksan_record *ksan_buffer_record(const struct ksan_buffer *buffer, u64 index);

static inline u64 ksan_buffer_lost(const struct ksan_buffer *buffer)
{
	return max_t(s64, atomic64_read(&buffer->offered) - buffer->capacity, 0);
}

#endif
