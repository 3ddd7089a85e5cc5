// SPDX-License-Identifier: GPL-2.0
/* Seqlock read sections that instrumented code of the reader's own context did not begin. */

#include <linux/seqlock.h>

#include "once.h"
#include "unwatched.h"

/* The reader takes a step once it has begun its section, and reads after the writer's step. */
#define READER(id, read, ...)					\
	static void id##_write(void)				\
	{							\
		await(1);					\
		write_seqlock(&lock);				\
		update(data);					\
		write_sequnlock(&lock);			\
	}							\
	CORRECT(id, id##_write, read, .steps = 3, __VA_ARGS__)

static __always_inline void read_late(const int *data)
{
	step();
	await(2);
	load(*data);
}

static DEFINE_SEQLOCK(lock);
static int data __used;

static void read_after_core_begins(void)
{
	unsigned int sequence = core_read_begin(&lock);

	read_late(&data);
	expect(read_seqretry(&lock, sequence));
}

READER(seqlock_begun_by_core, read_after_core_begins);

static void read_within_core_section(void)
{
	unsigned int sequence = core_read_begin(&lock);

	read_late(&data);
	expect(core_read_retry(&lock, sequence));
}

READER(seqlock_left_to_core, read_within_core_section);

static unsigned int cursor;

static void begin_for_another(void)
{
	cursor = raw_read_seqcount(&lock.seqcount);
}

static noinline bool is_stale(const unsigned int *sequence)
{
	return read_seqretry(&lock, *sequence);
}

static void read_then_ask_helper(void)
{
	read_late(&data);
	expect(is_stale(&cursor));
}

READER(seqlock_resumed_in_helper, read_then_ask_helper, .setup = begin_for_another);

static void read_as_callback(void)
{
	read_late(&data);
}

static void have_core_call_back(void)
{
	expect(core_read_section(&lock, read_as_callback));
}

READER(seqlock_around_callback, have_core_call_back);
