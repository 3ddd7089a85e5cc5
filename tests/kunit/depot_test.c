// SPDX-License-Identifier: GPL-2.0

#include "lib/depot.c"
#include "support.h"

#define MAX_BUCKETS	1024
#define POOL_WORDS	(1 << 18)
#define MAX_WORDS	8

#define STACKS		8192
#define COPIES		3	/* how often the contest saves each stack */

struct fixture {
	struct ksan_depot depot;
	u32 buckets[MAX_BUCKETS];
	unsigned long pool[POOL_WORDS];
	u32 handles[STACKS * COPIES];
	bool added[STACKS * COPIES];
};

static int depot_init(struct kunit *test)
{
	test->priv = test_alloc(test, sizeof(struct fixture));
	return 0;
}

static struct ksan_depot *new_depot(struct kunit *test, unsigned int buckets, unsigned int words)
{
	struct fixture *fixture = test->priv;

	memset(fixture, 0, sizeof(*fixture));
	ksan_depot_init(&fixture->depot, fixture->buckets, buckets, fixture->pool, words);
	return &fixture->depot;
}

/* Stacks with neighbouring numbers are prefixes of one another. Returns the length. */
static unsigned int make_stack(unsigned int number, unsigned long *words)
{
	unsigned int i;

	for (i = 0; i < MAX_WORDS; i++)
		words[i] = 0xffffffff81000000 + number / MAX_WORDS * 64 + i;
	return number % MAX_WORDS + 1;
}

static u32 save(struct ksan_depot *depot, unsigned int number, bool *added)
{
	unsigned long words[MAX_WORDS];
	unsigned int count = make_stack(number, words);

	return ksan_depot_save(depot, words, count, added);
}

static bool holds(const struct ksan_depot *depot, u32 handle, unsigned int number)
{
	unsigned long words[MAX_WORDS];
	unsigned int count = make_stack(number, words);
	const unsigned long *stored;

	return ksan_depot_fetch(depot, handle, &stored) == count &&
	       !memcmp(stored, words, count * sizeof(*words));
}

static void stores_a_stack_once(struct kunit *test)
{
	struct ksan_depot *depot = new_depot(test, 16, 64);
	bool added;
	u32 handle = save(depot, 5, &added);
	int used = atomic_read(&depot->used);

	KUNIT_EXPECT_TRUE(test, added);
	KUNIT_EXPECT_TRUE(test, holds(depot, handle, 5));
	KUNIT_EXPECT_EQ(test, save(depot, 5, &added), handle);
	KUNIT_EXPECT_FALSE(test, added);
	KUNIT_EXPECT_EQ(test, atomic_read(&depot->used), used);
}

static void handle_zero_is_empty(struct kunit *test)
{
	struct ksan_depot *depot = new_depot(test, 16, 64);
	const unsigned long *words;
	bool added;

	KUNIT_EXPECT_NE(test, save(depot, 3, &added), 0);
	KUNIT_EXPECT_EQ(test, ksan_depot_fetch(depot, 0, &words), 0);
}

/* So many stacks in one chain that some share their 16-bit check. */
static void tells_colliding_stacks_apart(struct kunit *test)
{
	struct ksan_depot *depot = new_depot(test, 1, POOL_WORDS);
	unsigned int i;
	bool added;

	for (i = 0; i < 2000 * MAX_WORDS; i += MAX_WORDS) {
		KUNIT_ASSERT_TRUE(test, holds(depot, save(depot, i, &added), i));
		KUNIT_ASSERT_TRUE(test, added);
	}
}

/* Word 0 is never used, and a stack takes one word more than its length. */
static void fills_to_the_last_word(struct kunit *test)
{
	struct ksan_depot *depot = new_depot(test, 16, 1 + 9 + 2);
	bool added;
	u32 first = save(depot, 7, &added);

	KUNIT_EXPECT_EQ(test, save(depot, 1, &added), 0);
	KUNIT_EXPECT_FALSE(test, added);
	KUNIT_EXPECT_TRUE(test, holds(depot, save(depot, 0, &added), 0));
	KUNIT_EXPECT_EQ(test, save(depot, 8, &added), 0);

	KUNIT_EXPECT_EQ(test, save(depot, 7, &added), first);
	KUNIT_EXPECT_TRUE(test, holds(depot, first, 7));
	KUNIT_EXPECT_EQ(test, depot->pool[depot->pool_words], 0);
}

static void agrees_with_an_array(struct kunit *test)
{
	struct fixture *fixture = test->priv;
	struct rnd_state random = test_random();
	unsigned int trial, i;

	for (trial = 0; trial < 20; trial++) {
		unsigned int room = random_below(&random, 4000);
		struct ksan_depot *depot = new_depot(test, 1 << trial % 8, room + 1);

		for (i = 0; i < 1000; i++) {
			unsigned int number = random_below(&random, 500);
			unsigned int cost = number % MAX_WORDS + 2;
			u32 *known = &fixture->handles[number];
			bool added;
			u32 handle = save(depot, number, &added);

			KUNIT_ASSERT_EQ(test, added, !*known && cost <= room);
			if (added) {
				*known = handle;
				room -= cost;
				KUNIT_ASSERT_NE(test, handle, 0);
			}
			KUNIT_ASSERT_EQ(test, handle, *known);
			KUNIT_ASSERT_TRUE(test, !handle || holds(depot, handle, number));
		}
	}
}

static void contest_begin(struct kunit *test)
{
	new_depot(test, MAX_BUCKETS, POOL_WORDS);
}

static void contest_step(struct kunit *test, unsigned int step)
{
	struct fixture *fixture = test->priv;
	u32 handle = save(&fixture->depot, step / COPIES, &fixture->added[step]);

	/* At once, since an entry must be whole before anybody can find it. */
	fixture->handles[step] = holds(&fixture->depot, handle, step / COPIES) ? handle : 0;
}

static void contest_judge(struct kunit *test)
{
	struct fixture *fixture = test->priv;
	unsigned int number, i;

	for (number = 0; number < STACKS; number++) {
		unsigned int additions = 0;
		bool added;
		u32 handle = save(&fixture->depot, number, &added);

		KUNIT_ASSERT_FALSE(test, added);
		KUNIT_ASSERT_NE(test, handle, 0);
		for (i = number * COPIES; i < (number + 1) * COPIES; i++) {
			KUNIT_ASSERT_EQ(test, fixture->handles[i], handle);
			additions += fixture->added[i];
		}
		KUNIT_ASSERT_EQ(test, additions, 1);
	}
}

static void concurrent_savers_agree(struct kunit *test)
{
	static const struct contest contest = {
		.steps = STACKS * COPIES,
		.begin = contest_begin,
		.step = contest_step,
		.judge = contest_judge,
	};

	run_contest(test, &contest);
}

static struct kunit_case depot_cases[] = {
	KUNIT_CASE(stores_a_stack_once),
	KUNIT_CASE(handle_zero_is_empty),
	KUNIT_CASE(tells_colliding_stacks_apart),
	KUNIT_CASE(fills_to_the_last_word),
	KUNIT_CASE(agrees_with_an_array),
	KUNIT_CASE_SLOW(concurrent_savers_agree),
	{}
};

static struct kunit_suite depot_suite = {
	.name = "depot",
	.init = depot_init,
	.test_cases = depot_cases,
};

kunit_test_suite(depot_suite);
