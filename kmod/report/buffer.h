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

/**
 * struct ksan_occurrences - how often one finding has been made
 * @key: the finding's key, or 0 in a free entry
 * @count: how often
 * @catches: how many of those times it was caught
 * @values: a bit for each enum ksan_value that it has had
 */
struct ksan_occurrences {
	atomic64_t key;
	atomic64_t count;
	atomic64_t catches;
	unsigned long values;
};

/**
 * struct ksan_record - a stored finding
 * @occurrences: set last, when the finding is whole
 * @finding: as it was the first time
 */
struct ksan_record {
	const struct ksan_occurrences *occurrences;
	struct ksan_finding finding;
};

struct ksan_buffer {
	struct ksan_record *records;
	struct ksan_occurrences *counts;	/* a hash table, which also knows lost keys */
	unsigned int capacity;
	unsigned int count_mask;
	atomic64_t offered;			/* findings stored, or lost */
};

enum ksan_outcome { KSAN_STORED, KSAN_REPEATED, KSAN_LOST };

size_t ksan_buffer_size(unsigned int capacity);
void ksan_buffer_init(struct ksan_buffer *buffer, void *memory, unsigned int capacity);

/* Empties a buffer that nobody else is using. */
void ksan_buffer_clear(struct ksan_buffer *buffer);

enum ksan_outcome ksan_buffer_add(struct ksan_buffer *buffer, u64 key,
				  const struct ksan_finding *finding);

/* These do for one buffer what ksan_log_count() and ksan_log_catches() do for a log. */
u64 ksan_buffer_count(struct ksan_buffer *buffer, u64 key, unsigned int more);
u64 ksan_buffer_catches(struct ksan_buffer *buffer, u64 key);

/**
 * ksan_buffer_record() - read a finding
 * @buffer: the buffer
 * @index: from 0, in the order of arrival
 *
 * Return: NULL if there is none at @index, or it is still being written.
 */
const struct ksan_record *ksan_buffer_record(const struct ksan_buffer *buffer, u64 index);

/**
 * ksan_buffer_lost() - count the findings that found the buffer full
 * @buffer: the buffer
 *
 * Return: their number.
 */
static inline u64 ksan_buffer_lost(const struct ksan_buffer *buffer)
{
	return max_t(s64, atomic64_read(&buffer->offered) - buffer->capacity, 0);
}

#endif
