// SPDX-License-Identifier: GPL-2.0
/* Races whose reports have more to say. details.jq has what each must say. */

#include <linux/hrtimer.h>
#include <linux/interrupt.h>
#include <linux/irq_work.h>
#include <linux/mutex.h>
#include <linux/rwsem.h>
#include <linux/timer.h>
#include <linux/workqueue.h>

#include "once.h"

/* Fixed, since lockdep changes the size of a lock. */
#define CHANNEL_SIZE 200

struct channel {
	char name[12];
	int depth;
	spinlock_t lock;
};

static DEFINE_MUTEX(registry_mutex);
static DECLARE_RWSEM(topology_sem);
static DEFINE_MUTEX(finished_mutex);
static struct channel *channel;

static void make_channel(void)
{
	channel = kzalloc(CHANNEL_SIZE, GFP_SURE);
	spin_lock_init(&channel->lock);
}

static void free_channel(void)
{
	kfree(channel);
}

static noinline void lock_registry(void)
{
	mutex_lock(&registry_mutex);
}

static noinline void lock_channel(void)
{
	spin_lock(&channel->lock);
}

static void write_under_two_locks(void)
{
	mutex_lock(&finished_mutex);
	lock_registry();
	mutex_unlock(&finished_mutex);
	lock_channel();
	store(channel->depth);				/* races: write 4 */
	spin_unlock(&channel->lock);
	mutex_unlock(&registry_mutex);
}

static void read_under_shared_lock(void)
{
	down_read(&topology_sem);
	load(channel->depth);				/* races: read 4 */
	up_read(&topology_sem);
}

RACY(locks_held, write_under_two_locks, read_under_shared_lock, .order = EITHER_ORDER,
	.setup = make_channel, .teardown = free_channel);

static int chained __used;

static void chain_work_run(struct work_struct *work)
{
	store(chained);					/* races: write 4 */
}
static DECLARE_WORK(chain_work, chain_work_run);

static void chain_timer_run(struct timer_list *timer)
{
	schedule_work(&chain_work);
}
static DEFINE_TIMER(chain_timer, chain_timer_run);

static void arm_chain(void)
{
	mod_timer(&chain_timer, jiffies);
	await(1);
	load(chained);					/* races: read 4 */
	del_timer_sync(&chain_timer);
	flush_work(&chain_work);
}

RACY(origin_chain, arm_chain, nobody);

static struct hrtimer long_hrtimer;
static int far_end __used;

static void long_work_run(struct work_struct *work)
{
	store(far_end);					/* races: write 4 */
}
static DECLARE_WORK(long_work, long_work_run);

static void long_tasklet_run(struct tasklet_struct *tasklet)
{
	schedule_work(&long_work);
}
static DECLARE_TASKLET(long_tasklet, long_tasklet_run);

static void long_irq_work_run(struct irq_work *work)
{
	tasklet_schedule(&long_tasklet);
}
static DEFINE_IRQ_WORK(long_irq_work, long_irq_work_run);

static enum hrtimer_restart long_hrtimer_run(struct hrtimer *timer)
{
	irq_work_queue(&long_irq_work);
	return HRTIMER_NORESTART;
}

static void start_long_chain(void)
{
	hrtimer_init(&long_hrtimer, CLOCK_MONOTONIC, HRTIMER_MODE_REL);
	long_hrtimer.function = long_hrtimer_run;
	hrtimer_start(&long_hrtimer, NSEC_PER_MSEC, HRTIMER_MODE_REL);
	await(1);
	load(far_end);					/* races: read 4 */
	hrtimer_cancel(&long_hrtimer);
	irq_work_sync(&long_irq_work);
	tasklet_kill(&long_tasklet);
	flush_work(&long_work);
}

RACY(long_origin_chain, start_long_chain, nobody);

static int napped_on __used;

static void write_before_nap(void)
{
	store(napped_on);				/* races: write 4 */
}

static noinline void take_nap(void)
{
	msleep(20);
}

static void read_after_nap(void)
{
	take_nap();
	load(napped_on);				/* races: read 4 */
}

RACY(only_a_sleep, write_before_nap, read_after_nap, .order = IN_TURN);

static int spun_on __used;

static void write_before_spin(void)
{
	await(1);
	store(spun_on);					/* races: write 4 */
}

static void read_after_spin(void)
{
	step();
	poll_until(at_step(2), cpu_relax());
	load(spun_on);					/* races: read 4 */
}

RACY(no_sleep, write_before_spin, read_after_spin, .steps = 3);
