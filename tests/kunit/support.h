/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _KSAN_KUNIT_SUPPORT_H
#define _KSAN_KUNIT_SUPPORT_H

#include <kunit/test.h>
#include <linux/prandom.h>

/* Zeroed and page-aligned, and freed when the test ends. */
void *test_alloc(struct kunit *test, size_t size);

/* Gives ksan_memory_take() an arena for this test. A reset makes all of it free again. */
void test_memory_init(struct kunit *test);
void test_memory_reset(void);

/* The seed is fixed, so that a failure repeats. */
static inline struct rnd_state test_random(void)
{
	struct rnd_state state;

	prandom_seed_state(&state, 0x6b73616e);
	return state;
}

static inline u32 random_below(struct rnd_state *state, u32 limit)
{
	return prandom_u32_state(state) % limit;
}

struct contest {
	unsigned int steps;
	void (*begin)(struct kunit *test);
	void (*step)(struct kunit *test, unsigned int number);	/* in any context */
	void (*judge)(struct kunit *test);
};

/*
 * Two threads and an hrtimer share out the steps, in order. That is repeated
 * until there have been several rounds in which all three took part.
 */
void run_contest(struct kunit *test, const struct contest *contest);

#endif
