// SPDX-License-Identifier: GPL-2.0
/* Cases that press on ksan's limits, or that it cannot prove. Each has a test of its own. */

#include <linux/kthread.h>
#include <linux/workqueue.h>

#include "once.h"
#include "unwatched.h"

#define CALLS		1000000
#define REQUEUES	3000
#define TASKS		50000
#define BATCH		50
#define OBJECTS		1000000
#define LIVE_OBJECTS	20000
#define FORKS		14

static long churned[512] __used;
static int long_ago __used;

static noinline void churn(unsigned int i)
{
	churned[i % ARRAY_SIZE(churned)]++;
}

static noinline void write_long_ago(void)
{
	store(long_ago);				/* races: write 4 */
}

static noinline void call_write_long_ago(void)
{
	write_long_ago();
	barrier();
}

static void write_then_churn(void)
{
	unsigned int i;

	call_write_long_ago();
	for (i = 0; i < CALLS; i++)
		churn(i);
	step();
}

static void read_much_later(void)
{
	await(2);
	load(long_ago);					/* races: read 4 */
}

SPECIAL(long_ago, write_then_churn, read_much_later, .steps = 3);

static int hidden __used;

static void write_hidden(void)
{
	store(hidden);					/* races: write 4 */
}

static void read_after_unknown_call(void)
{
	core_idle();
	load(hidden);					/* races: read 4 */
}

SPECIAL(hidden, write_hidden, read_after_unknown_call, .order = IN_TURN);

static int requeues __used;

static void requeue(struct work_struct *work)
{
	update(requeues);
	if (!at_step(REQUEUES))
		schedule_work(work);
}
static DECLARE_WORK(endless_work, requeue);

static void start_requeueing(void)
{
	schedule_work(&endless_work);
	await(REQUEUES);
	cancel_work_sync(&endless_work);
}

SPECIAL(requeue, start_requeueing, nobody, .steps = REQUEUES);

static DEFINE_SPINLOCK(census_lock);
static DECLARE_COMPLETION(counted);
static int census __used;

static int be_counted(void *unused)
{
	spin_lock(&census_lock);
	update(census);
	spin_unlock(&census_lock);
	kthread_complete_and_exit(&counted, 0);
}

static void spawn_tasks(void)
{
	unsigned int batch, i;

	for (batch = 0; batch < TASKS / 2 / BATCH; batch++) {
		for (i = 0; i < BATCH; i++)
			if (IS_ERR(kthread_run(be_counted, NULL, "once/brief")))
				complete(&counted);
		for (i = 0; i < BATCH; i++)
			wait_for_completion(&counted);
	}
}

SPECIAL(many_tasks, spawn_tasks, spawn_tasks, .steps = TASKS);

struct brief {
	spinlock_t lock;
	int uses;
};

/* Many live at once, so that they have many addresses. */
static void churn_objects(void)
{
	static struct brief *live[LIVE_OBJECTS];
	unsigned int i;

	for (i = 0; i < OBJECTS + LIVE_OBJECTS; i++) {
		struct brief *brief;

		if (i >= LIVE_OBJECTS)
			kfree(live[i % LIVE_OBJECTS]);
		if (i >= OBJECTS)
			continue;

		brief = kzalloc(sizeof(*brief), GFP_SURE);
		live[i % LIVE_OBJECTS] = brief;
		spin_lock_init(&brief->lock);
		spin_lock(&brief->lock);
		brief->uses++;
		spin_unlock(&brief->lock);
		cond_resched();
	}
	step();
}

SPECIAL(many_objects, churn_objects, nobody, .steps = 1);

/* Each way down is another stack. */
static noinline void fork_stacks(unsigned int depth)
{
	churn(depth);
	if (!depth)
		return;

	fork_stacks(depth - 1);
	cond_resched();
	fork_stacks(depth - 1);
	barrier();
}

static void fill_depot(void)
{
	fork_stacks(FORKS);
	step();
}

SPECIAL(many_stacks, fill_depot, nobody, .steps = 1);
