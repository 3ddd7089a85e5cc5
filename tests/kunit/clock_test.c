// SPDX-License-Identifier: GPL-2.0
/*
 * The clocks and the table of sync objects, against full vector clocks. Each pair of accesses
 * is compared by ksan_clock_order(), as hb/unordered.c compares them.
 */

#include "lib/clock.c"
#include "hb/sync.c"
#include "base/stats.c"
#include "support.h"

#define THREADS		12
#define OBJECTS		16
#define STEPS		300
#define PROGRAMS	60

/* What those files need of the module, beside its memory. */
struct ksan_params ksan_params;
atomic64_t ksan_now;

bool ksan_may_be_mapped_elsewhere(const void *address)
{
	return false;
}

#define ROOMY_SETS	256
#define LRU_WAYS	ARRAY_SIZE(syncs.table.sets->ways)

/* The reference: how many of each thread's accesses are known. */
struct vector {
	unsigned int known[THREADS];
};

struct access {
	unsigned int thread, number;
	u64 time;
};

struct program {
	struct ksan_context contexts[THREADS];
	struct vector threads[THREADS];
	struct vector released[OBJECTS], released_shared[OBJECTS], hidden;
	struct access accesses[STEPS];
	unsigned int nr_accesses;
	unsigned long races, proofs;
	struct rnd_state random;
};

static void learn(struct vector *to, const struct vector *from)
{
	unsigned int i;

	for (i = 0; i < THREADS; i++)
		to->known[i] = max(to->known[i], from->known[i]);
}

static void start(struct program *program, unsigned int slots, unsigned int nr_sets)
{
	unsigned int i;

	memset(program, 0, offsetof(struct program, races));
	for (i = 0; i < THREADS; i++)
		program->contexts[i].id = i + 1;

	ksan_params.clock_slots = slots;
	ksan_params.sync_objects = nr_sets * LRU_WAYS;
	test_memory_reset();
	ksan_sync_init();
}

static const void *object_at(unsigned int number)
{
	return (const long *)PAGE_OFFSET + number;
}

static void release(struct program *program, unsigned int thread, unsigned int object, bool shared)
{
	ksan_release(object_at(object), &program->contexts[thread], atomic64_read(&ksan_now),
		     shared);
	learn(shared ? &program->released_shared[object] : &program->released[object],
	      &program->threads[thread]);
}

static void acquire(struct program *program, unsigned int thread, unsigned int object, bool shared)
{
	ksan_acquire(object_at(object), &program->contexts[thread], shared);
	learn(&program->threads[thread], &program->released[object]);
	if (!shared)
		learn(&program->threads[thread], &program->released_shared[object]);
}

/* It takes a lock of its own, of which ksan hears nothing. */
static void call_unseen_code(struct program *program, unsigned int thread)
{
	learn(&program->hidden, &program->threads[thread]);
	learn(&program->threads[thread], &program->hidden);
	ksan_floor_raise(&program->contexts[thread], NULL);
}

/* Compares the new access with each earlier one. */
static void access(struct kunit *test, struct program *program, unsigned int thread)
{
	const struct ksan_clock *clock = &program->contexts[thread].hb.clock;
	struct vector *vector = &program->threads[thread];
	const struct access *earlier = program->accesses;

	for (; earlier < program->accesses + program->nr_accesses; earlier++) {
		bool race = earlier->number > vector->known[earlier->thread];
		enum ksan_order order = ksan_clock_order(clock, earlier->thread + 1, earlier->time);
		bool proof = earlier->thread != thread && order == KSAN_CONCURRENT;

		if (proof)
			KUNIT_ASSERT_TRUE_MSG(test, race, "ordered accesses were taken for a race");
		if (order == KSAN_ORDERED)
			KUNIT_ASSERT_FALSE_MSG(test, race, "a race would not even be a suspect");
		program->races += race;
		program->proofs += proof;
	}

	program->accesses[program->nr_accesses++] = (struct access) {
		thread, ++vector->known[thread], atomic64_inc_return(&ksan_now)
	};
}

static void run_programs(struct kunit *test, unsigned int threads, unsigned int slots,
			 unsigned int nr_sets, bool unseen)
{
	struct program *program = test->priv;
	struct rnd_state *random = &program->random;
	unsigned int i, step;

	program->races = 0;
	program->proofs = 0;
	for (i = 0; i < PROGRAMS; i++) {
		start(program, slots, nr_sets);
		for (step = 0; step < STEPS; step++) {
			unsigned int thread = random_below(random, threads);
			unsigned int object = random_below(random, 1 + i % OBJECTS);
			unsigned int action = random_below(random, unseen ? 10 : 9);

			if (action < 3)
				access(test, program, thread);
			else if (action < 6)
				release(program, thread, object, action == 3);
			else if (action < 9)
				acquire(program, thread, object, action == 6);
			else
				call_unseen_code(program, thread);
		}
		cond_resched();
	}
	KUNIT_EXPECT_GT(test, program->proofs, 0);
}

static void is_exact_with_room_for_all(struct kunit *test)
{
	struct program *program = test->priv;

	run_programs(test, KSAN_CLOCK_SLOTS, KSAN_CLOCK_SLOTS, ROOMY_SETS, false);
	KUNIT_EXPECT_EQ(test, program->proofs, program->races);
}

static void unseen_code_only_hides_races(struct kunit *test)
{
	struct program *program = test->priv;

	run_programs(test, KSAN_CLOCK_SLOTS, KSAN_CLOCK_SLOTS, ROOMY_SETS, true);
	KUNIT_EXPECT_LT(test, program->proofs, program->races);
}

static void few_slots_only_hide_races(struct kunit *test)
{
	unsigned int slots;

	for (slots = 1; slots <= KSAN_CLOCK_SLOTS; slots++) {
		long dropped = ksan_stat(dropped_clock_entries);

		run_programs(test, THREADS, slots, ROOMY_SETS, slots % 2);
		KUNIT_EXPECT_GT(test, ksan_stat(dropped_clock_entries), dropped);
	}
}

static void few_objects_only_hide_races(struct kunit *test)
{
	long dropped = ksan_stat(dropped_sync_objects);

	run_programs(test, THREADS, KSAN_CLOCK_SLOTS, 1, false);
	KUNIT_EXPECT_GT(test, ksan_stat(dropped_sync_objects), dropped);
}

/* How an access of thread 0 at @time compares with the clock of @thread. */
static int order_for(const struct program *program, unsigned int thread, u64 time)
{
	return ksan_clock_order(&program->contexts[thread].hb.clock, 1, time);
}

static void unseen_code_leaves_a_suspect(struct kunit *test)
{
	struct program *program = test->priv;
	u64 time = atomic64_inc_return(&ksan_now);

	start(program, KSAN_CLOCK_SLOTS, ROOMY_SETS);
	call_unseen_code(program, 1);
	KUNIT_EXPECT_EQ(test, order_for(program, 1, time), KSAN_BELOW_FLOOR);
	KUNIT_EXPECT_EQ(test, order_for(program, 1, time + 1), KSAN_CONCURRENT);

	release(program, 0, 0, false);
	acquire(program, 1, 0, false);
	KUNIT_EXPECT_EQ(test, order_for(program, 1, time), KSAN_ORDERED);
}

static void readers_do_not_order_each_other(struct kunit *test)
{
	struct program *program = test->priv;
	u64 time = atomic64_inc_return(&ksan_now);

	start(program, KSAN_CLOCK_SLOTS, ROOMY_SETS);
	release(program, 0, 0, true);
	acquire(program, 1, 0, true);
	acquire(program, 2, 0, false);
	KUNIT_EXPECT_EQ(test, order_for(program, 1, time), KSAN_CONCURRENT);
	KUNIT_EXPECT_EQ(test, order_for(program, 2, time), KSAN_ORDERED);
}

static void a_release_that_finds_its_set_locked_still_orders(struct kunit *test)
{
	struct program *program = test->priv;
	u64 time = atomic64_inc_return(&ksan_now);

	start(program, KSAN_CLOCK_SLOTS, 1);
	KUNIT_ASSERT_NOT_NULL(test, ksan_lru_lock(&syncs, object_at(1), true));
	release(program, 0, 0, false);
	ksan_lru_unlock(&syncs, object_at(1));

	acquire(program, 1, 0, false);
	KUNIT_EXPECT_EQ(test, order_for(program, 1, time), KSAN_BELOW_FLOOR);
}

static int clock_init(struct kunit *test)
{
	struct program *program = test_alloc(test, sizeof(*program));

	test_memory_init(test);
	program->random = test_random();
	test->priv = program;
	return 0;
}

static struct kunit_case clock_cases[] = {
	KUNIT_CASE(unseen_code_leaves_a_suspect),
	KUNIT_CASE(readers_do_not_order_each_other),
	KUNIT_CASE(a_release_that_finds_its_set_locked_still_orders),
	KUNIT_CASE(is_exact_with_room_for_all),
	KUNIT_CASE(unseen_code_only_hides_races),
	KUNIT_CASE_SLOW(few_slots_only_hide_races),
	KUNIT_CASE(few_objects_only_hide_races),
	{}
};

static struct kunit_suite clock_suite = {
	.name = "clock",
	.init = clock_init,
	.test_cases = clock_cases,
};

kunit_test_suite(clock_suite);
