// SPDX-License-Identifier: GPL-2.0
/* The files that take text: enabled, reports and replay. */

#include "sampling/replay.h"
#include "files.h"

#define ROUNDS		2000
#define BUILD_ID	"0123456789abcdef0123456789abcdef01234567"
#define SIDE		"side " BUILD_ID " 1 box.count\n"
#define PLAN		SIDE "core 1a\ninit 2b\nside " BUILD_ID " 0\ncore 3c\n"

static void enabled_is_0_or_1_or_unchanged(struct kunit *test)
{
	struct rnd_state state = test_random();
	unsigned int round, accepted = 0;

	for (round = 0; round < ROUNDS; round++) {
		char text[16] = { '0' + round % 2, '\n' }, before = *read_file(test, "enabled");
		size_t size = mutate(&state, text, 2);
		bool taken = write_file(test, "enabled", text, size) > 0;
		unsigned long long value;

		text[size] = '\0';
		KUNIT_ASSERT_EQ(test, taken, !kstrtoull(text, 0, &value) && value <= 1);
		KUNIT_ASSERT_EQ(test, *read_file(test, "enabled"), taken ? '0' + value : before);
		accepted += taken;
	}
	KUNIT_EXPECT_GT(test, accepted, ROUNDS / 100);
	KUNIT_EXPECT_EQ(test, write_file(test, "enabled", "1", 1), 1);
}

static void text_does_not_enter_reports(struct kunit *test)
{
	static const char forged[] = "report 1 kind=data-race evidence=caught\nend 1\n";

	truncate_file(test, "reports");
	KUNIT_EXPECT_EQ(test, write_file(test, "reports", forged, sizeof(forged)), sizeof(forged));
	KUNIT_EXPECT_NULL(test, strstr(read_file(test, "reports"), "\nreport "));
}

/* Returns the verdict, which the file must then agree with. */
static int try_plan(struct kunit *test, const char *plan, size_t size)
{
	ssize_t done = write_file(test, "replay", plan, size);

	KUNIT_ASSERT_EQ(test, done > 0, strstr(read_file(test, "replay"), "meetings 0\n") != NULL);
	if (done < 0)
		return done;

	KUNIT_ASSERT_EQ(test, done, size);
	truncate_file(test, "replay");
	return 0;
}

#define TRY_PLAN(test, text) try_plan(test, text, sizeof(text) - 1)

static void plans_by_example(struct kunit *test)
{
	KUNIT_EXPECT_EQ(test, TRY_PLAN(test, PLAN), 0);
	KUNIT_EXPECT_EQ(test, TRY_PLAN(test, "\r\n side ab 1\r\n\r\ncore 1\r\nside ab 0 x\r\ncore 2"), 0);

	KUNIT_EXPECT_EQ(test, TRY_PLAN(test, ""), -EINVAL);
	KUNIT_EXPECT_EQ(test, TRY_PLAN(test, SIDE), -EINVAL);
	KUNIT_EXPECT_EQ(test, TRY_PLAN(test, PLAN SIDE), -EINVAL);
	KUNIT_EXPECT_EQ(test, TRY_PLAN(test, "core 1\n" PLAN), -EINVAL);
	KUNIT_EXPECT_EQ(test, TRY_PLAN(test, PLAN "core 100000000\n"), -EINVAL);
	KUNIT_EXPECT_EQ(test, TRY_PLAN(test, PLAN "\0core 4\n"), -EINVAL);
	KUNIT_EXPECT_EQ(test, TRY_PLAN(test, SIDE "side ab 2\n"), -EINVAL);
	KUNIT_EXPECT_EQ(test, TRY_PLAN(test, SIDE "side xy 1\n"), -EINVAL);
	KUNIT_EXPECT_EQ(test, TRY_PLAN(test, SIDE "side " BUILD_ID "1\n"), -EINVAL);
	KUNIT_EXPECT_EQ(test, TRY_PLAN(test, SIDE "side ab 1 " BUILD_ID BUILD_ID BUILD_ID), -EINVAL);
}

static void plans_have_limits(struct kunit *test)
{
	char *plan = test_alloc(test, FILES_MAX_BYTES);
	size_t size = sprintf(plan, SIDE SIDE);
	unsigned int i;

	for (i = 0; i < KSAN_REPLAY_PLACES; i++)
		size += sprintf(plan + size, "core %x\n", i);
	KUNIT_EXPECT_EQ(test, try_plan(test, plan, size), 0);
	KUNIT_EXPECT_EQ(test, try_plan(test, plan, size + sprintf(plan + size, "core 0\n")), -EINVAL);

	memset(plan + size, '\n', FILES_MAX_BYTES - size);
	KUNIT_EXPECT_EQ(test, try_plan(test, plan, SZ_128K), 0);
	KUNIT_EXPECT_EQ(test, try_plan(test, plan, SZ_128K + 1), -EFBIG);
}

static void a_spoilt_plan_is_taken_whole_or_not_at_all(struct kunit *test)
{
	struct rnd_state state = test_random();
	unsigned int round, accepted = 0;

	for (round = 0; round < ROUNDS / 2; round++) {
		char plan[sizeof(PLAN) + 8] = PLAN;
		int verdict = try_plan(test, plan, mutate(&state, plan, strlen(PLAN)));

		KUNIT_ASSERT_TRUE(test, !verdict || verdict == -EINVAL);
		accepted += !verdict;
	}
	KUNIT_EXPECT_GT(test, accepted, 0);
	KUNIT_EXPECT_LT(test, accepted, ROUNDS / 4);
}

static struct kunit_case writes_cases[] = {
	KUNIT_CASE(enabled_is_0_or_1_or_unchanged),
	KUNIT_CASE(text_does_not_enter_reports),
	KUNIT_CASE(plans_by_example),
	KUNIT_CASE(plans_have_limits),
	KUNIT_CASE(a_spoilt_plan_is_taken_whole_or_not_at_all),
	{}
};

static struct kunit_suite writes_suite = {
	.name = "writes",
	.init = map_user_buffer,
	.test_cases = writes_cases,
};

kunit_test_suite(writes_suite);
