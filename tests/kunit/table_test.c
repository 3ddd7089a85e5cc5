// SPDX-License-Identifier: GPL-2.0
/* The set-associative tables and the pool of IDs, by example and against plain references. */

#include "lib/lru.c"
#include "lib/address_set.h"
#include "lib/id_pool.h"
#include "support.h"

#define KEYS	4096
#define STEPS	20000
#define SLOTS	64

struct numbers {
	unsigned int ways[4];
};

/* What each key should map to, or 0. */
static u32 *reference;

static const void *key_of(unsigned int number)
{
	return (const long *)PAGE_OFFSET + number;
}

static unsigned int number_of(const void *key)
{
	return (const long *)key - (const long *)PAGE_OFFSET;
}

static void evicted(const void *key, const void *value)
{
	reference[number_of(key)] = 0;
}

static void finds_the_first_match_and_the_first_of_least_worth(struct kunit *test)
{
	struct numbers set = { { 7, 3, 9, 3 } };

	KUNIT_EXPECT_PTR_EQ(test, ksan_set_find(way, &set, *way == 3), &set.ways[1]);
	KUNIT_EXPECT_NULL(test, ksan_set_find(way, &set, *way == 4));
	KUNIT_EXPECT_PTR_EQ(test, ksan_set_victim(way, &set, *way), &set.ways[1]);
	KUNIT_EXPECT_PTR_EQ(test, ksan_set_victim(way, &set, 9 - *way), &set.ways[2]);
	KUNIT_EXPECT_PTR_EQ(test, ksan_set_victim(way, &set, U64_MAX), &set.ways[0]);
}

static void use(struct kunit *test, struct ksan_lru *lru, unsigned int number, u32 new)
{
	u32 *value = ksan_lru_lock(lru, key_of(number), true), old;

	KUNIT_ASSERT_NOT_NULL(test, value);
	old = *value;
	*value = new;
	ksan_lru_unlock(lru, key_of(number));
	KUNIT_ASSERT_EQ(test, old, reference[number]);
	reference[number] = new;
}

static void evicts_the_least_recently_used(struct kunit *test)
{
	struct ksan_lru lru;
	unsigned int i;

	KUNIT_ASSERT_EQ(test, ksan_lru_init(&lru, 1, WAYS, sizeof(u32), evicted), 0);
	for (i = 0; i <= WAYS + 1; i++) {
		use(test, &lru, i == WAYS ? 0 : i, 1);
		schedule_timeout_uninterruptible(2);
	}
	for (i = 0; i < WAYS; i++)
		KUNIT_EXPECT_EQ(test, reference[i], i != 1);
}

static void a_locked_set_is_refused(struct kunit *test)
{
	struct ksan_lru lru;
	void *second;

	KUNIT_ASSERT_EQ(test, ksan_lru_init(&lru, 1, WAYS, sizeof(u32), evicted), 0);
	KUNIT_ASSERT_NOT_NULL(test, ksan_lru_lock(&lru, key_of(0), true));
	second = ksan_lru_lock(&lru, key_of(1), true);
	ksan_lru_unlock(&lru, key_of(0));

	KUNIT_EXPECT_NULL(test, second);
	KUNIT_EXPECT_NULL(test, ksan_lru_lock(&lru, key_of(1), false));
	KUNIT_EXPECT_NULL(test, ksan_lru_lock(&lru, NULL, true));
	KUNIT_EXPECT_EQ(test, preempt_count(), 0);
}

static void tick_off(const void *key, void *copy)
{
	reference[number_of(key)] -= *(u32 *)copy;
}

static void a_value_lasts_until_its_eviction_is_told(struct kunit *test)
{
	struct rnd_state state = test_random();
	struct ksan_lru lru;
	unsigned int step;
	u32 copy;

	KUNIT_ASSERT_EQ(test, ksan_lru_init(&lru, 1, KEYS / 4, sizeof(u32), evicted), 0);
	for (step = 1; step <= STEPS; step++)
		use(test, &lru, random_below(&state, KEYS), step);

	KUNIT_EXPECT_NOT_NULL(test, memchr_inv(reference, 0, KEYS * sizeof(*reference)));
	ksan_lru_visit(&lru, &copy, tick_off, &copy);
	KUNIT_EXPECT_NULL(test, memchr_inv(reference, 0, KEYS * sizeof(*reference)));
}

static void an_address_set_forgets_only_when_it_says_so(struct kunit *test)
{
	struct rnd_state state = test_random();
	unsigned int step, evictions = 0, forgotten = 0;
	struct ksan_address_set set;

	KUNIT_ASSERT_EQ(test, ksan_address_set_init(&set), 0);
	for (step = 0; step < STEPS; step++) {
		unsigned int number = random_below(&state, KEYS);
		bool has = ksan_address_set_has(&set, key_of(number));

		KUNIT_ASSERT_LE(test, has, reference[number]);
		forgotten += reference[number] && !has;
		reference[number] = random_below(&state, 4) != 0;
		evictions += !ksan_address_set_assign(&set, key_of(number), reference[number]);
		KUNIT_ASSERT_EQ(test, ksan_address_set_has(&set, key_of(number)), reference[number]);
	}
	KUNIT_EXPECT_GT(test, forgotten, 0);
	KUNIT_EXPECT_LE(test, forgotten, evictions);
}

/* The reference has the ID in each slot. The counter starts just before it wraps. */
static void ids_are_valid_and_never_share_a_slot(struct kunit *test)
{
	struct ksan_id_pool pool = { .last = ATOMIC_INIT(S32_MAX - SLOTS) };
	const unsigned int capacity = (SLOTS - 1) / 8 * 7;
	struct rnd_state state = test_random();
	unsigned int step, taken = 0, refusals = 0;

	KUNIT_ASSERT_EQ(test, ksan_id_pool_init(&pool, SLOTS - 1), 0);
	for (step = 0; step < STEPS; step++) {
		u32 *victim = &reference[random_below(&state, SLOTS)], id = ksan_id_take(&pool);

		KUNIT_ASSERT_EQ(test, !id, taken == capacity);
		KUNIT_ASSERT_LE(test, id, S32_MAX);
		refusals += !id;
		if (id) {
			KUNIT_ASSERT_EQ(test, reference[id % SLOTS], 0);
			reference[id % SLOTS] = id;
			taken++;
		}
		if (*victim) {
			ksan_id_put(&pool, *victim);
			*victim = 0;
			taken--;
		}
	}
	KUNIT_EXPECT_GT(test, refusals, 0);
}

static int table_init(struct kunit *test)
{
	test_memory_init(test);
	reference = test_alloc(test, KEYS * sizeof(*reference));
	return 0;
}

static struct kunit_case table_cases[] = {
	KUNIT_CASE(finds_the_first_match_and_the_first_of_least_worth),
	KUNIT_CASE(evicts_the_least_recently_used),
	KUNIT_CASE(a_locked_set_is_refused),
	KUNIT_CASE(a_value_lasts_until_its_eviction_is_told),
	KUNIT_CASE(an_address_set_forgets_only_when_it_says_so),
	KUNIT_CASE(ids_are_valid_and_never_share_a_slot),
	{}
};

static struct kunit_suite table_suite = {
	.name = "table",
	.init = table_init,
	.test_cases = table_cases,
};

kunit_test_suite(table_suite);
