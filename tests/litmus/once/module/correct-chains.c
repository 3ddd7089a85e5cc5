// SPDX-License-Identifier: GPL-2.0
/* Order that passes through other contexts, and through more of them than a clock has slots. */

#include <linux/completion.h>
#include <linux/mutex.h>
#include <linux/rwsem.h>
#include <linux/timer.h>
#include <linux/workqueue.h>

#include "once.h"
#include "unwatched.h"

#define MANY 12

static DECLARE_COMPLETION(first_leg);
static atomic_t second_leg;
static int baton __used;

static void relay(unsigned int index)
{
	if (index == 0) {
		update(baton);
		complete(&first_leg);
	} else if (index == 1) {
		wait_for_completion(&first_leg);
		atomic_set_release(&second_leg, 1);
	} else {
		sleep_until(atomic_xchg(&second_leg, 0));
		update(baton);
	}
}

CROWD(chain_of_three, 3, relay, .steps = 2);

static DECLARE_COMPLETION(seen_leg);
static int hidden_baton __used;

/* The last context runs no unseen code: it acquires the raised floor from the second. */
static void relay_from_unseen(unsigned int index)
{
	if (index == 0) {
		core_lock();
		update(hidden_baton);
		core_unlock();
	} else if (index == 1) {
		await(1);
		core_lock();
		core_unlock();
		complete(&seen_leg);
	} else {
		wait_for_completion(&seen_leg);
		update(hidden_baton);
	}
}

CROWD(chain_from_unseen_lock, 3, relay_from_unseen, .steps = 2);

static atomic_t release_sequence;
static int sequence_data __used;

static void continue_release(unsigned int index)
{
	if (index == 0) {
		update(sequence_data);
		atomic_set_release(&release_sequence, 1);
	} else if (index == 1) {
		spin_until(atomic_cmpxchg_relaxed(&release_sequence, 1, 2) == 1);
	} else {
		sleep_until(atomic_cmpxchg_acquire(&release_sequence, 2, 0) == 2);
		update(sequence_data);
	}
}

CROWD(release_sequence, 3, continue_release, .steps = 2);

static DEFINE_MUTEX(crowded_mutex);
static int crowded_data __used;

static void take_crowded_mutex(unsigned int index)
{
	await(index);
	mutex_lock(&crowded_mutex);
	update(crowded_data);
	mutex_unlock(&crowded_mutex);
}

CROWD(many_take_one_mutex, MANY, take_crowded_mutex);

static struct completion legs[MANY];
static int long_baton __used;

static void init_legs(void)
{
	unsigned int i;

	for (i = 0; i < MANY; i++)
		init_completion(&legs[i]);
}

static void run_leg(unsigned int index)
{
	if (index)
		wait_for_completion(&legs[index - 1]);
	if (index == 0 || index == MANY - 1)
		update(long_baton);
	complete(&legs[index]);
}

CROWD(chain_of_many, MANY, run_leg, .steps = 2, .setup = init_legs);

static DECLARE_RWSEM(crowded_sem);
static int shared_data __used;

static void read_or_write_last(unsigned int index)
{
	if (index) {
		down_read(&crowded_sem);
		load(shared_data);
		up_read(&crowded_sem);
		return;
	}
	await(MANY - 1);
	down_write(&crowded_sem);
	store(shared_data);
	up_write(&crowded_sem);
}

CROWD(writer_after_many_readers, MANY, read_or_write_last);

static atomic_t outstanding;
static long parts[MANY] __used;

static void expect_parts(void)
{
	atomic_set(&outstanding, MANY);
}

static void last_one_sums(unsigned int index)
{
	unsigned int i;

	store(parts[index]);
	if (atomic_dec_and_test(&outstanding))
		for (i = 0; i < MANY; i++)
			use(parts[i]);
}

CROWD(last_of_many_collects, MANY, last_one_sums, .setup = expect_parts);

static DECLARE_COMPLETION(part_done);
static long results[MANY] __used;

static void first_one_waits(unsigned int index)
{
	unsigned int i;

	store(results[index]);
	if (index) {
		complete(&part_done);
		return;
	}
	for (i = 1; i < MANY; i++)
		wait_for_completion(&part_done);
	for (i = 1; i < MANY; i++)
		use(results[i]);
}

CROWD(many_complete_one, MANY, first_one_waits);

static struct mutex many_mutexes[MANY];
static long guarded[MANY] __used;

static void init_mutexes(void)
{
	unsigned int i;

	for (i = 0; i < MANY; i++)
		mutex_init(&many_mutexes[i]);
}

static void visit_each_mutex(void)
{
	unsigned int i;

	for (i = 0; i < MANY; i++) {
		mutex_lock(&many_mutexes[i]);
		guarded[i]++;
		if (i == MANY - 1)
			step();
		mutex_unlock(&many_mutexes[i]);
	}
}

CORRECT(many_locks, visit_each_mutex, visit_each_mutex, .order = IN_TURN, .setup = init_mutexes);

static DECLARE_COMPLETION(deferred_done);
static int deferred_baton __used;

static void last_hop(struct work_struct *work)
{
	complete(&deferred_done);
}
static DECLARE_WORK(hop_work, last_hop);

static void first_hop(struct timer_list *timer)
{
	schedule_work(&hop_work);
}
static DEFINE_TIMER(hop_timer, first_hop);

static void start_hops(void)
{
	update(deferred_baton);
	mod_timer(&hop_timer, jiffies);
}

static void finish_hops(void)
{
	wait_for_completion(&deferred_done);
	update(deferred_baton);
	del_timer_sync(&hop_timer);
	flush_work(&hop_work);
}

CORRECT(chain_through_timer_and_work, start_hops, finish_hops);
