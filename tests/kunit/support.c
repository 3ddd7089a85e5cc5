// SPDX-License-Identifier: GPL-2.0
/* Memory and concurrency for the suites. */

#include <linux/hrtimer.h>
#include <linux/kthread.h>
#include <linux/module.h>
#include <linux/vmalloc.h>

#include "support.h"

#define THREADS		2
#define GOOD_ROUNDS	8
#define PERIOD_NS	(100 * NSEC_PER_USEC)
#define DEADLINE	(25 * HZ)

struct round {
	struct kunit *test;
	const struct contest *contest;
	atomic_t next;
	atomic_t arrived;
	atomic_t busy_threads;	/* that took a step */
	bool timer_stepped;
	struct hrtimer timer;
	struct completion done;
};

KUNIT_DEFINE_ACTION_WRAPPER(free_memory, vfree, const void *);

void *test_alloc(struct kunit *test, size_t size)
{
	void *memory = vzalloc(size);

	KUNIT_ASSERT_NOT_NULL(test, memory);
	KUNIT_ASSERT_EQ(test, kunit_add_action_or_reset(test, free_memory, memory), 0);
	return memory;
}

static bool take_step(struct round *round)
{
	unsigned int number = atomic_fetch_inc(&round->next);

	if (number >= round->contest->steps)
		return false;
	round->contest->step(round->test, number);
	return true;
}

static enum hrtimer_restart timer_steps(struct hrtimer *timer)
{
	struct round *round = container_of(timer, struct round, timer);

	if (atomic_read(&round->arrived) == THREADS && take_step(round))
		round->timer_stepped = true;
	hrtimer_forward_now(timer, PERIOD_NS);
	return HRTIMER_RESTART;
}

static int thread_steps(void *data)
{
	struct round *round = data;

	atomic_inc(&round->arrived);
	while (atomic_read(&round->arrived) < THREADS)
		cond_resched();

	if (take_step(round))
		atomic_inc(&round->busy_threads);
	while (take_step(round))
		;
	kthread_complete_and_exit(&round->done, 0);
}

/* True if everyone took part. */
static bool run_round(struct kunit *test, const struct contest *contest)
{
	struct round *round = kunit_kzalloc(test, sizeof(*round), GFP_KERNEL);
	struct task_struct *threads[THREADS];
	unsigned int i;

	KUNIT_ASSERT_NOT_NULL(test, round);
	round->test = test;
	round->contest = contest;
	init_completion(&round->done);
	contest->begin(test);

	for (i = 0; i < THREADS; i++) {
		threads[i] = kthread_create_on_cpu(thread_steps, round, i, "contest/%u");
		KUNIT_ASSERT_NOT_ERR_OR_NULL(test, threads[i]);
	}

	hrtimer_init(&round->timer, CLOCK_MONOTONIC, HRTIMER_MODE_REL_HARD);
	round->timer.function = timer_steps;
	hrtimer_start(&round->timer, PERIOD_NS, HRTIMER_MODE_REL_HARD);
	for (i = 0; i < THREADS; i++)
		wake_up_process(threads[i]);
	for (i = 0; i < THREADS; i++)
		wait_for_completion(&round->done);
	hrtimer_cancel(&round->timer);

	contest->judge(test);
	return round->timer_stepped && atomic_read(&round->busy_threads) == THREADS;
}

void run_contest(struct kunit *test, const struct contest *contest)
{
	unsigned long deadline = jiffies + DEADLINE;
	unsigned int good = 0;

	KUNIT_ASSERT_GE(test, num_online_cpus(), THREADS);
	while (good < GOOD_ROUNDS && time_before(jiffies, deadline))
		good += run_round(test, contest);
	KUNIT_EXPECT_EQ(test, good, GOOD_ROUNDS);
}

MODULE_DESCRIPTION("Unit tests of ksan");
MODULE_LICENSE("GPL");
