// SPDX-License-Identifier: GPL-2.0
/* The ring, written by the very instructions that start a instrumented function. */

#include "lib/ring.h"
#include "abi/x86/inline.h"
#include "support.h"

#define POISON 0xa5

static noinline void push(struct ksan_ring *ring, unsigned long cfa)
{
	unsigned long tmp;

	asm volatile("ksan_push_frame %0, %1, %2" : "=&r"(tmp) : "r"(ring), "r"(cfa) : "memory");
}

static noinline void push_elsewhere(struct ksan_ring *ring, unsigned long cfa)
{
	unsigned long tmp;

	asm volatile("nop; ksan_push_frame %0, %1, %2"
		     : "=&r"(tmp) : "r"(ring), "r"(cfa) : "memory");
}

static struct ksan_frame frame_at(const struct ksan_ring *ring, unsigned int age)
{
	return ksan_ring_frame(ring, ring->next, age);
}

static const char *function_at(struct kunit *test, unsigned long pc)
{
	char *name = test_alloc(test, PAGE_SIZE);

	snprintf(name, PAGE_SIZE, "%ps", (void *)pc);
	name[strcspn(name, ". ")] = '\0';
	return name;
}

/* The ring is the middle third of poisoned memory. */
static int ring_init(struct kunit *test)
{
	char *memory = test_alloc(test, 3 * KSAN_RING_ALIGN);

	memset(memory, POISON, 3 * KSAN_RING_ALIGN);
	test->priv = memory + KSAN_RING_ALIGN;
	ksan_ring_init(test->priv);
	return 0;
}

static void starts_empty(struct kunit *test)
{
	unsigned int age;

	for (age = 0; age < KSAN_RING_FRAMES; age++)
		KUNIT_ASSERT_EQ(test, frame_at(test->priv, age).pc, 0);
}

static void names_the_function_newest_first(struct kunit *test)
{
	struct ksan_ring *ring = test->priv;

	push(ring, 10);
	push_elsewhere(ring, 20);

	KUNIT_EXPECT_STREQ(test, function_at(test, frame_at(ring, 0).pc), "push_elsewhere");
	KUNIT_EXPECT_EQ(test, frame_at(ring, 0).cfa, 20);
	KUNIT_EXPECT_STREQ(test, function_at(test, frame_at(ring, 1).pc), "push");
	KUNIT_EXPECT_EQ(test, frame_at(ring, 1).cfa, 10);
	KUNIT_EXPECT_EQ(test, frame_at(ring, 2).pc, 0);
}

static void wraps_over_the_oldest(struct kunit *test)
{
	struct ksan_ring *ring = test->priv;
	unsigned int i;

	for (i = 1; i <= KSAN_RING_FRAMES; i++)
		push(ring, i);
	KUNIT_EXPECT_PTR_EQ(test, ring->next, &ring->frames[0]);
	KUNIT_EXPECT_EQ(test, frame_at(ring, KSAN_RING_FRAMES - 1).cfa, 1);

	push(ring, i);
	KUNIT_EXPECT_EQ(test, frame_at(ring, 0).cfa, i);
	KUNIT_EXPECT_EQ(test, frame_at(ring, KSAN_RING_FRAMES - 1).cfa, 2);
}

static void stays_in_its_memory(struct kunit *test)
{
	struct ksan_ring *ring = test->priv;
	unsigned int i;

	for (i = 0; i < 5 * KSAN_RING_FRAMES; i++)
		push(ring, i);

	KUNIT_EXPECT_NULL(test, memchr_inv(test->priv - KSAN_RING_ALIGN, POISON, KSAN_RING_ALIGN));
	KUNIT_EXPECT_NULL(test, memchr_inv(ring + 1, POISON, 2 * KSAN_RING_ALIGN - sizeof(*ring)));
}

static void agrees_with_a_list(struct kunit *test)
{
	const unsigned int most = 4 * KSAN_RING_FRAMES;
	unsigned long *list = test_alloc(test, most * sizeof(*list));
	struct rnd_state random = test_random();
	struct ksan_ring *ring = test->priv;
	unsigned int trial, count, i;

	for (trial = 0; trial < 100; trial++) {
		ksan_ring_init(ring);
		count = random_below(&random, most);
		for (i = 0; i < count; i++) {
			list[i] = prandom_u32_state(&random) * 0x100000001UL;
			push(ring, list[i]);
		}
		for (i = 0; i < KSAN_RING_FRAMES; i++) {
			struct ksan_frame frame = frame_at(ring, i);

			KUNIT_ASSERT_EQ(test, frame.pc != 0, i < count);
			KUNIT_ASSERT_EQ(test, frame.cfa, i < count ? list[count - 1 - i] : 0);
		}
	}
}

static struct kunit_case ring_cases[] = {
	KUNIT_CASE(starts_empty),
	KUNIT_CASE(names_the_function_newest_first),
	KUNIT_CASE(wraps_over_the_oldest),
	KUNIT_CASE(stays_in_its_memory),
	KUNIT_CASE(agrees_with_a_list),
	{}
};

static struct kunit_suite ring_suite = {
	.name = "ring",
	.init = ring_init,
	.test_cases = ring_cases,
};

kunit_test_suite(ring_suite);
