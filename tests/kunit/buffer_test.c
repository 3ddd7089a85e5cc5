// SPDX-License-Identifier: GPL-2.0

#include "report/buffer.c"
#include "support.h"

#define MAX_CAPACITY	4096
#define KEYS		(MAX_CAPACITY + 1000)
#define COPIES		4	/* how often the contest adds each key */

struct fixture {
	struct ksan_buffer buffer;
	void *memory;
	unsigned int counts[KEYS + 1];
	atomic_t outcomes[KSAN_LOST + 1];
	atomic_t torn;
};

static int buffer_init(struct kunit *test)
{
	struct fixture *fixture = test_alloc(test, sizeof(*fixture));

	fixture->memory = test_alloc(test, ksan_buffer_size(MAX_CAPACITY));
	test->priv = fixture;
	return 0;
}

static struct ksan_buffer *new_buffer(struct kunit *test, unsigned int capacity)
{
	struct fixture *fixture = test->priv;

	memset(fixture->counts, 0, sizeof(fixture->counts));
	memset(fixture->outcomes, 0, sizeof(fixture->outcomes));
	ksan_buffer_init(&fixture->buffer, fixture->memory, capacity);
	return &fixture->buffer;
}

/* The key is at both ends of the finding, so that half a copy shows. */
static enum ksan_outcome add(struct ksan_buffer *buffer, u32 key)
{
	struct ksan_finding finding = { .nr_sides = 2 };

	finding.sides[0].access.address = key;
	finding.sides[1].thread.pid = key;
	return ksan_buffer_add(buffer, key, &finding);
}

/* 0 if there is no record, and -1 if it is not whole. */
static long key_at(const struct ksan_buffer *buffer, u64 index)
{
	const struct ksan_record *record = ksan_buffer_record(buffer, index);
	const struct ksan_side *sides;

	if (!record)
		return 0;
	sides = record->finding.sides;
	return sides[0].access.address == sides[1].thread.pid ? sides[1].thread.pid ?: -1 : -1;
}

static s64 count_at(const struct ksan_buffer *buffer, u64 index)
{
	const struct ksan_record *record = ksan_buffer_record(buffer, index);

	return record ? atomic64_read(&record->occurrences->count) : 0;
}

static void a_repeat_raises_the_count(struct kunit *test)
{
	struct ksan_buffer *buffer = new_buffer(test, 4);

	KUNIT_EXPECT_EQ(test, add(buffer, 7), KSAN_STORED);
	KUNIT_EXPECT_EQ(test, add(buffer, 7), KSAN_REPEATED);
	KUNIT_EXPECT_EQ(test, key_at(buffer, 0), 7);
	KUNIT_EXPECT_EQ(test, count_at(buffer, 0), 2);
	KUNIT_EXPECT_EQ(test, key_at(buffer, 1), 0);
}

static void tally_counts_only_known_keys(struct kunit *test)
{
	struct ksan_buffer *buffer = new_buffer(test, 4);

	KUNIT_EXPECT_EQ(test, ksan_buffer_count(buffer, 7, 5), 0);
	KUNIT_EXPECT_EQ(test, add(buffer, 7), KSAN_STORED);
	KUNIT_EXPECT_EQ(test, ksan_buffer_count(buffer, 7, 0), 1);
	KUNIT_EXPECT_EQ(test, ksan_buffer_count(buffer, 7, 5), 6);
	KUNIT_EXPECT_EQ(test, count_at(buffer, 0), 6);
}

static void when_full_it_keeps_what_it_has(struct kunit *test)
{
	struct ksan_buffer *buffer = new_buffer(test, 1);

	KUNIT_EXPECT_EQ(test, add(buffer, 1), KSAN_STORED);
	KUNIT_EXPECT_EQ(test, ksan_buffer_lost(buffer), 0);
	KUNIT_EXPECT_EQ(test, add(buffer, 2), KSAN_LOST);
	KUNIT_EXPECT_EQ(test, add(buffer, 2), KSAN_REPEATED);
	KUNIT_EXPECT_EQ(test, add(buffer, 1), KSAN_REPEATED);

	KUNIT_EXPECT_EQ(test, ksan_buffer_lost(buffer), 1);
	KUNIT_EXPECT_EQ(test, key_at(buffer, 0), 1);
	KUNIT_EXPECT_EQ(test, count_at(buffer, 0), 2);
	KUNIT_EXPECT_NULL(test, ksan_buffer_record(buffer, 1));
	KUNIT_EXPECT_NULL(test, ksan_buffer_record(buffer, U64_MAX));
}

static void survives_more_keys_than_tallies(struct kunit *test)
{
	struct ksan_buffer *buffer = new_buffer(test, 1);
	const unsigned int keys = 4 * (buffer->count_mask + 1);
	unsigned int key;

	for (key = 1; key <= keys; key++)
		KUNIT_ASSERT_EQ(test, add(buffer, key), key == 1 ? KSAN_STORED : KSAN_LOST);

	KUNIT_EXPECT_EQ(test, ksan_buffer_lost(buffer), keys - 1);
	KUNIT_EXPECT_EQ(test, add(buffer, 1), KSAN_REPEATED);
	KUNIT_EXPECT_EQ(test, count_at(buffer, 0), 2);
}

static void clearing_forgets_everything(struct kunit *test)
{
	struct ksan_buffer *buffer = new_buffer(test, 1);

	add(buffer, 1);
	add(buffer, 2);
	ksan_buffer_clear(buffer);

	KUNIT_EXPECT_EQ(test, key_at(buffer, 0), 0);
	KUNIT_EXPECT_EQ(test, ksan_buffer_lost(buffer), 0);
	KUNIT_EXPECT_EQ(test, ksan_buffer_count(buffer, 1, 0), 0);
	KUNIT_EXPECT_EQ(test, add(buffer, 2), KSAN_STORED);
	KUNIT_EXPECT_EQ(test, count_at(buffer, 0), 1);
}

static void a_race_has_one_key(struct kunit *test)
{
	KUNIT_EXPECT_EQ(test, ksan_race_key(3, U32_MAX), ksan_race_key(U32_MAX, 3));
	KUNIT_EXPECT_NE(test, ksan_race_key(1, 4), ksan_race_key(2, 3));
	KUNIT_EXPECT_NE(test, ksan_race_key(5, 5), ksan_race_key(5, 0));
	KUNIT_EXPECT_NE(test, ksan_race_key(5, 5), 0);
}

static void agrees_with_an_array(struct kunit *test)
{
	struct fixture *fixture = test->priv;
	struct rnd_state random = test_random();
	unsigned int trial, i;

	for (trial = 0; trial < 30; trial++) {
		unsigned int capacity = 1 + random_below(&random, 200), distinct = 0;
		struct ksan_buffer *buffer = new_buffer(test, capacity);

		for (i = 0; i < 300; i++) {
			u32 key = 1 + random_below(&random, 200);
			enum ksan_outcome outcome = add(buffer, key);

			if (fixture->counts[key]++) {
				KUNIT_ASSERT_EQ(test, outcome, KSAN_REPEATED);
			} else if (distinct++ < capacity) {
				KUNIT_ASSERT_EQ(test, outcome, KSAN_STORED);
				KUNIT_ASSERT_EQ(test, key_at(buffer, distinct - 1), key);
			} else {
				KUNIT_ASSERT_EQ(test, outcome, KSAN_LOST);
			}
			KUNIT_ASSERT_EQ(test, ksan_buffer_count(buffer, key, 0),
					fixture->counts[key]);
		}
		KUNIT_ASSERT_EQ(test, ksan_buffer_lost(buffer), distinct - min(distinct, capacity));
	}
}

static void contest_begin(struct kunit *test)
{
	new_buffer(test, MAX_CAPACITY);
}

/* Also reads the newest record, which somebody else may be writing. */
static void contest_step(struct kunit *test, unsigned int step)
{
	struct fixture *fixture = test->priv;
	struct ksan_buffer *buffer = &fixture->buffer;

	atomic_inc(&fixture->outcomes[add(buffer, 1 + step / COPIES)]);
	if (key_at(buffer, atomic64_read(&buffer->offered) - 1) < 0)
		atomic_inc(&fixture->torn);
}

static void contest_judge(struct kunit *test)
{
	struct fixture *fixture = test->priv;
	unsigned int i;

	KUNIT_ASSERT_EQ(test, atomic_read(&fixture->torn), 0);
	KUNIT_ASSERT_EQ(test, atomic_read(&fixture->outcomes[KSAN_STORED]), MAX_CAPACITY);
	KUNIT_ASSERT_EQ(test, atomic_read(&fixture->outcomes[KSAN_LOST]), KEYS - MAX_CAPACITY);
	KUNIT_ASSERT_EQ(test, ksan_buffer_lost(&fixture->buffer), KEYS - MAX_CAPACITY);

	for (i = 0; i < MAX_CAPACITY; i++) {
		long key = key_at(&fixture->buffer, i);

		KUNIT_ASSERT_TRUE(test, key >= 1 && key <= KEYS);
		KUNIT_ASSERT_EQ(test, ++fixture->counts[key], 1);
		KUNIT_ASSERT_EQ(test, count_at(&fixture->buffer, i), COPIES);
	}
}

static void concurrent_adders_lose_no_count(struct kunit *test)
{
	static const struct contest contest = {
		.steps = KEYS * COPIES,
		.begin = contest_begin,
		.step = contest_step,
		.judge = contest_judge,
	};

	run_contest(test, &contest);
}

static struct kunit_case buffer_cases[] = {
	KUNIT_CASE(a_repeat_raises_the_count),
	KUNIT_CASE(tally_counts_only_known_keys),
	KUNIT_CASE(when_full_it_keeps_what_it_has),
	KUNIT_CASE(survives_more_keys_than_tallies),
	KUNIT_CASE(clearing_forgets_everything),
	KUNIT_CASE(a_race_has_one_key),
	KUNIT_CASE(agrees_with_an_array),
	KUNIT_CASE_SLOW(concurrent_adders_lose_no_count),
	{}
};

static struct kunit_suite buffer_suite = {
	.name = "buffer",
	.init = buffer_init,
	.test_cases = buffer_cases,
};

kunit_test_suite(buffer_suite);
