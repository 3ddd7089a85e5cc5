// SPDX-License-Identifier: GPL-2.0

#include "watchpoint/watchpoint.c"
#include "support.h"

/* Accesses around this address cross a word, a cache line and a page. */
#define BASE		0xffff888000001000UL
#define ARMED_SITE	41

#define LOAD		0
#define STORE		KSAN_ACCESS_WRITE
#define UPDATE		(KSAN_ACCESS_WRITE | KSAN_ACCESS_COMPOUND)
#define MARKED(type)	((type) | KSAN_ACCESS_MARKED)
#define ASSERTS(type)	((type) | KSAN_ACCESS_ASSERT)

/* Contexts, of which only the addresses matter. */
static char owner, other;

static const struct ksan_access store = { BASE, 4, STORE, ARMED_SITE };

static int watchpoint_init(struct kunit *test)
{
	test->priv = test_alloc(test, sizeof(struct ksan_watchpoints));
	return 0;
}

static struct ksan_watchpoint *arm(struct kunit *test, const struct ksan_access *access)
{
	struct ksan_watchpoint *watchpoint = ksan_watch_arm(test->priv, &owner, access, false);

	KUNIT_ASSERT_NOT_NULL(test, watchpoint);
	return watchpoint;
}

static u32 match(const struct ksan_watchpoint *watchpoint, const struct ksan_access *access)
{
	u32 site;

	return ksan_watch_match(watchpoint, &other, access, &site);
}

static bool catches(struct kunit *test, struct ksan_access armed, struct ksan_access access)
{
	struct ksan_watchpoint *watchpoint = arm(test, &armed);
	bool caught = match(watchpoint, &access);

	KUNIT_ASSERT_TRUE(test, ksan_watch_disarm(test->priv, watchpoint));
	return caught;
}

static bool overlap(struct kunit *test, long start, long size, long other_start, long other_size)
{
	return catches(test, (struct ksan_access) { BASE + start, size, STORE },
		       (struct ksan_access) { BASE + other_start, other_size, STORE });
}

static void overlap_is_exact_to_the_byte(struct kunit *test)
{
	KUNIT_EXPECT_FALSE(test, overlap(test, 0, 4, -1, 1));
	KUNIT_EXPECT_TRUE(test, overlap(test, 0, 4, -1, 2));
	KUNIT_EXPECT_TRUE(test, overlap(test, 0, 4, 3, 1));
	KUNIT_EXPECT_FALSE(test, overlap(test, 0, 4, 4, 1));
	KUNIT_EXPECT_TRUE(test, overlap(test, 0, 1, -100, 200));
	KUNIT_EXPECT_TRUE(test, overlap(test, 0, 1L << 33, (1L << 33) - 1, 1));
	KUNIT_EXPECT_FALSE(test, overlap(test, 0, 8, 1L << 32, 8));
}

static void overlap_agrees_with_a_bitmap(struct kunit *test)
{
	struct rnd_state random = test_random();
	unsigned int trial, i;

	for (trial = 0; trial < 10000; trial++) {
		long start[2], size[2];
		u64 bytes[2];

		for (i = 0; i < 2; i++) {
			start[i] = random_below(&random, 48);
			size[i] = 1 + random_below(&random, 16);
			bytes[i] = (BIT_ULL(size[i]) - 1) << start[i];
		}
		KUNIT_ASSERT_EQ_MSG(test,
				    overlap(test, start[0] - 24, size[0], start[1] - 24, size[1]),
				    !!(bytes[0] & bytes[1]), "%llx, %llx", bytes[0], bytes[1]);
	}
}

static void only_conflicting_types_match(struct kunit *test)
{
	/* A row is the armed type, and its columns are the other's, in the rows' order. */
	static const struct {
		unsigned int type;
		const char *catches;
	} rows[] = {
		{ LOAD,			"-xx-xx-x" },
		{ STORE,		"xxxxxxxx" },
		{ UPDATE,		"xxxxxxxx" },
		{ MARKED(LOAD),		"-xx----x" },
		{ MARKED(STORE),	"xxx---xx" },
		{ MARKED(UPDATE),	"-xx---xx" },	/* it may be a cmpxchg() that fails */
		{ ASSERTS(LOAD),	"-xx-xx-x" },
		{ ASSERTS(STORE),	"xxxxxxxx" },
	};
	struct ksan_access armed = store, access = store;
	unsigned int row, column;

	for (row = 0; row < ARRAY_SIZE(rows); row++) {
		for (column = 0; column < ARRAY_SIZE(rows); column++) {
			armed.type = rows[row].type;
			access.type = rows[column].type;
			KUNIT_EXPECT_EQ_MSG(test, catches(test, armed, access),
					    rows[row].catches[column] == 'x',
					    "row %u, column %u", row, column);
		}
	}
}

static void the_owner_does_not_match(struct kunit *test)
{
	struct ksan_watchpoint *watchpoint = arm(test, &store);
	u32 site = 0;

	KUNIT_EXPECT_EQ(test, ksan_watch_match(watchpoint, &owner, &store, &site), 0);
	KUNIT_EXPECT_NE(test, ksan_watch_match(watchpoint, &other, &store, &site), 0);
	KUNIT_EXPECT_EQ(test, site, ARMED_SITE);
}

static void a_stale_ticket_claims_nothing(struct kunit *test)
{
	struct ksan_watchpoint *watchpoint = arm(test, &store);
	u32 watch_id = match(watchpoint, &store);

	KUNIT_EXPECT_TRUE(test, ksan_watch_is_armed(test->priv, watch_id));
	KUNIT_EXPECT_TRUE(test, ksan_watch_disarm(test->priv, watchpoint));
	KUNIT_EXPECT_EQ(test, match(watchpoint, &store), 0);
	KUNIT_EXPECT_FALSE(test, ksan_watch_claim(watchpoint, watch_id));

	KUNIT_ASSERT_PTR_EQ(test, arm(test, &store), watchpoint);
	KUNIT_EXPECT_FALSE(test, ksan_watch_is_armed(test->priv, watch_id));
	KUNIT_EXPECT_FALSE(test, ksan_watch_claim(watchpoint, watch_id));
	KUNIT_EXPECT_TRUE(test, ksan_watch_disarm(test->priv, watchpoint));
}

static void tickets_wrap_past_zero(struct kunit *test)
{
	struct ksan_watchpoints *table = test->priv;
	u32 watch_id;

	KUNIT_EXPECT_FALSE(test, ksan_watch_is_armed(table, 0));
	table->slots[0].last_id = -KSAN_NR_WATCHPOINTS;
	watch_id = match(arm(test, &store), &store);
	KUNIT_EXPECT_NE(test, watch_id, 0);
	KUNIT_EXPECT_TRUE(test, ksan_watch_is_armed(table, watch_id));
}

static void a_claimed_slot_lasts_until_both_meet(struct kunit *test)
{
	struct ksan_watchpoint *watchpoint = arm(test, &store);
	u32 watch_id = match(watchpoint, &store);

	KUNIT_EXPECT_TRUE(test, ksan_watch_claim(watchpoint, watch_id));
	KUNIT_EXPECT_FALSE(test, ksan_watch_claim(watchpoint, watch_id));
	KUNIT_EXPECT_EQ(test, match(watchpoint, &store), 0);
	KUNIT_EXPECT_FALSE(test, ksan_watch_disarm(test->priv, watchpoint));

	KUNIT_EXPECT_FALSE(test, ksan_watch_meet(watchpoint));
	KUNIT_EXPECT_PTR_NE(test, arm(test, &store), watchpoint);
	KUNIT_EXPECT_TRUE(test, ksan_watch_meet(watchpoint));

	ksan_watch_free(test->priv, watchpoint);
	KUNIT_EXPECT_PTR_EQ(test, arm(test, &store), watchpoint);
	KUNIT_EXPECT_FALSE(test, ksan_watch_meet(watchpoint));
	KUNIT_EXPECT_TRUE(test, ksan_watch_meet(watchpoint));
}

static void runs_out_and_recovers(struct kunit *test)
{
	struct ksan_watchpoints *table = test->priv;
	unsigned int i;

	for (i = 0; i < KSAN_NR_WATCHPOINTS; i++) {
		u32 watch_id = match(arm(test, &store), &store);

		KUNIT_EXPECT_TRUE(test, ksan_watch_is_armed(table, watch_id));
	}
	KUNIT_EXPECT_NULL(test, ksan_watch_arm(table, &owner, &store, false));

	KUNIT_EXPECT_TRUE(test, ksan_watch_disarm(table, &table->slots[37]));
	KUNIT_EXPECT_PTR_EQ(test, arm(test, &store), &table->slots[37]);
	KUNIT_EXPECT_NULL(test, ksan_watch_arm(table, &owner, &store, false));
}

static struct kunit_case watchpoint_cases[] = {
	KUNIT_CASE(overlap_is_exact_to_the_byte),
	KUNIT_CASE(overlap_agrees_with_a_bitmap),
	KUNIT_CASE(only_conflicting_types_match),
	KUNIT_CASE(the_owner_does_not_match),
	KUNIT_CASE(a_stale_ticket_claims_nothing),
	KUNIT_CASE(tickets_wrap_past_zero),
	KUNIT_CASE(a_claimed_slot_lasts_until_both_meet),
	KUNIT_CASE(runs_out_and_recovers),
	{}
};

static struct kunit_suite watchpoint_suite = {
	.name = "watchpoint",
	.init = watchpoint_init,
	.test_cases = watchpoint_cases,
};

kunit_test_suite(watchpoint_suite);
