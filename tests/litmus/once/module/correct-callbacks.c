// SPDX-License-Identifier: GPL-2.0
/* What timers, tasklets, irq_work and interrupt handlers promise. */

#include <linux/hrtimer.h>
#include <linux/interrupt.h>
#include <linux/io.h>
#include <linux/irq_work.h>
#include <linux/timer.h>

#include "device.h"
#include "once.h"
#include "unwatched.h"

static int timer_data __used;

static void update_in_timer(struct timer_list *timer)
{
	update(timer_data);
}
static DEFINE_TIMER(plain_timer, update_in_timer);

static void arm_and_delete(void)
{
	update(timer_data);
	mod_timer(&plain_timer, jiffies);
	await(2);
	del_timer_sync(&plain_timer);
	update(timer_data);
}

CORRECT(del_timer_sync, arm_and_delete, nobody, .steps = 3);

static int tried_data __used;

static void update_in_tried(struct timer_list *timer)
{
	update(tried_data);
}
static DEFINE_TIMER(tried_timer, update_in_tried);

static void arm_tried(void)
{
	mod_timer(&tried_timer, jiffies);
}

static void try_to_delete(void)
{
	sleep_until(try_to_del_timer_sync(&tried_timer) >= 0);
	update(tried_data);
}

CORRECT(try_to_del_timer_sync, arm_tried, try_to_delete, .order = IN_TURN);

static int moved_data __used;

static void update_in_moved(struct timer_list *timer)
{
	update(moved_data);
}
static DEFINE_TIMER(moved_timer, update_in_moved);

static void arm_far_ahead(void)
{
	mod_timer(&moved_timer, jiffies + 100 * HZ);
	step();
}

static void reduce_pending(void)
{
	update(moved_data);
	expect(timer_reduce(&moved_timer, jiffies));
	await(3);
	del_timer_sync(&moved_timer);
}

CORRECT(timer_reduced_while_pending, arm_far_ahead, reduce_pending, .order = IN_TURN, .steps = 3);

static int rearmed_data __used;

static void update_in_rearmed(struct timer_list *timer)
{
	update(rearmed_data);
}
static DEFINE_TIMER(rearmed_timer, update_in_rearmed);

static void arm_here(void)
{
	mod_timer(&rearmed_timer, jiffies);
}

static void arm_there(void)
{
	mod_timer(&rearmed_timer, jiffies);
	await(2);
	del_timer_sync(&rearmed_timer);
}

CORRECT(timer_is_not_reentrant, arm_here, arm_there, .order = IN_TURN);

static int lent_data __used;

static void update_in_lent(struct timer_list *timer)
{
	update(lent_data);
}
static DEFINE_TIMER(lent_timer, update_in_lent);

static void arm_lent(void)
{
	mod_timer(&lent_timer, jiffies + 100 * HZ);
	step();
}

static void have_lent_armed(void)
{
	update(lent_data);
	core_mod_timer(&lent_timer);
	await(3);
	del_timer_sync(&lent_timer);
}

CORRECT(timer_armed_by_unwatched, arm_lent, have_lent_armed, .order = IN_TURN, .steps = 3);

static struct hrtimer periodic;
static int periodic_data __used;

static enum hrtimer_restart update_periodically(struct hrtimer *timer)
{
	update(periodic_data);
	hrtimer_forward_now(timer, NSEC_PER_MSEC);
	return at_step(3) ? HRTIMER_NORESTART : HRTIMER_RESTART;
}

static void init_periodic(void)
{
	hrtimer_init(&periodic, CLOCK_MONOTONIC, HRTIMER_MODE_REL);
	periodic.function = update_periodically;
}

static void start_periodic(void)
{
	update(periodic_data);
	hrtimer_start(&periodic, NSEC_PER_MSEC, HRTIMER_MODE_REL);
}

static void cancel_periodic(void)
{
	await(3);
	hrtimer_cancel(&periodic);
	update(periodic_data);
}

CORRECT(hrtimer_cancel, start_periodic, cancel_periodic, .steps = 4, .setup = init_periodic);

static struct hrtimer soft;
static int soft_data __used;

static enum hrtimer_restart update_softly(struct hrtimer *timer)
{
	update(soft_data);
	return HRTIMER_NORESTART;
}

static void init_soft(void)
{
	hrtimer_init(&soft, CLOCK_MONOTONIC, HRTIMER_MODE_REL_SOFT);
	soft.function = update_softly;
}

static void start_soft(void)
{
	hrtimer_start(&soft, NSEC_PER_MSEC, HRTIMER_MODE_REL_SOFT);
}

static void try_to_cancel_soft(void)
{
	sleep_until(hrtimer_try_to_cancel(&soft) >= 0);
	update(soft_data);
}

CORRECT(hrtimer_try_to_cancel, start_soft, try_to_cancel_soft, .order = IN_TURN,
	.setup = init_soft);

/* A tasklet, and the variable that it updates. */
#define TASKLET(id)						\
	static int id##_data __used;				\
	static void id##_run(struct tasklet_struct *tasklet)	\
	{							\
		update(id##_data);				\
	}							\
	static DECLARE_TASKLET(id, id##_run)

TASKLET(killed);

static void schedule_and_kill(void)
{
	update(killed_data);
	tasklet_schedule(&killed);
	await(2);
	tasklet_kill(&killed);
	update(killed_data);
}

CORRECT(tasklet_kill, schedule_and_kill, nobody, .steps = 3);

TASKLET(roaming);

static void schedule_here(void)
{
	tasklet_schedule(&roaming);
}

static void schedule_there(void)
{
	tasklet_schedule(&roaming);
	await(2);
	tasklet_kill(&roaming);
}

CORRECT(tasklet_is_not_reentrant, schedule_here, schedule_there, .order = IN_TURN);

TASKLET(disabled);

static void schedule_disabled(void)
{
	tasklet_schedule(&disabled);
	await(2);
	tasklet_kill(&disabled);
}

static void update_while_disabled(void)
{
	tasklet_disable(&disabled);
	update(disabled_data);
	tasklet_enable(&disabled);
}

CORRECT(tasklet_disable, schedule_disabled, update_while_disabled, .order = EITHER_ORDER);

TASKLET(held);

static void hold_tasklet_pending(void)
{
	keep_softirqs_out();
	tasklet_schedule(&held);
	step();
	spin_await(3);
	let_softirqs_in();
	await(4);
	tasklet_kill(&held);
}

static void schedule_while_pending(void)
{
	update(held_data);
	tasklet_schedule(&held);
	step();
}

CORRECT(tasklet_scheduled_while_pending, hold_tasklet_pending, schedule_while_pending,
	.order = IN_TURN, .steps = 4);

TASKLET(borrowed);

static void have_tasklet_scheduled(void)
{
	update(borrowed_data);
	core_schedule_tasklet(&borrowed);
	await(2);
	tasklet_kill(&borrowed);
}

CORRECT(tasklet_scheduled_by_unwatched, have_tasklet_scheduled, nobody);

static int kick_data __used;

static void update_in_kick(struct irq_work *work)
{
	update(kick_data);
}
static DEFINE_IRQ_WORK(kick, update_in_kick);

static void queue_kick(void)
{
	update(kick_data);
	irq_work_queue(&kick);
}

static void sync_kick(void)
{
	await(2);
	irq_work_sync(&kick);
	update(kick_data);
}

CORRECT(irq_work_sync, queue_kick, sync_kick, .steps = 3);

static int claimed_data __used;

static void update_in_claimed(struct irq_work *work)
{
	update(claimed_data);
}
static DEFINE_IRQ_WORK(claimed, update_in_claimed);

static void hold_irq_work_pending(void)
{
	local_irq_disable();
	irq_work_queue(&claimed);
	step();
	spin_await(3);
	local_irq_enable();
	await(4);
	irq_work_sync(&claimed);
}

static void queue_while_claimed(void)
{
	update(claimed_data);
	irq_work_queue(&claimed);
	step();
}

CORRECT(irq_work_queued_while_pending, hold_irq_work_pending, queue_while_claimed, .order = IN_TURN,
	.steps = 4);

#define WITH_IRQ(id, side, count) \
	CORRECT(id, side, nobody, .steps = count, .setup = fake_device_start, \
		.teardown = fake_device_stop)

static int probe_data __used;

static irqreturn_t probe_interrupt(int irq, void *cookie)
{
	if (at_step(1))
		update(probe_data);
	return IRQ_HANDLED;
}

static void probe_and_remove(void)
{
	update(probe_data);
	if (request_irq(fake_irq, probe_interrupt, 0, "once", NULL))
		return;
	await(2);
	free_irq(fake_irq, NULL);
	update(probe_data);
}

WITH_IRQ(request_and_free_irq, probe_and_remove, 3);

static int masked_data __used;

static irqreturn_t masked_interrupt(int irq, void *cookie)
{
	if (at_step(0) || at_step(2))
		update(masked_data);
	return IRQ_HANDLED;
}

static void update_while_masked(void)
{
	if (request_irq(fake_irq, masked_interrupt, 0, "once", NULL))
		return;
	await(1);
	disable_irq(fake_irq);
	update(masked_data);
	enable_irq(fake_irq);
	await(3);
	free_irq(fake_irq, NULL);
}

WITH_IRQ(disable_irq, update_while_masked, 3);

static DEFINE_SPINLOCK(irq_lock);
static int locked_data __used;

static irqreturn_t locked_interrupt(int irq, void *cookie)
{
	spin_lock(&irq_lock);
	if (at_step(1))
		update(locked_data);
	spin_unlock(&irq_lock);
	return IRQ_HANDLED;
}

static void update_locked(void)
{
	spin_lock_irq(&irq_lock);
	update(locked_data);
	spin_unlock_irq(&irq_lock);
}

static void share_lock_with_irq(void)
{
	if (request_irq(fake_irq, locked_interrupt, 0, "once", NULL))
		return;
	update_locked();
	await(2);
	update_locked();
	free_irq(fake_irq, NULL);
}

WITH_IRQ(lock_shared_with_irq, share_lock_with_irq, 3);

/* Ordinary memory stands for the device's register. */
static u32 doorbell;
static int descriptor __used;

static irqreturn_t doorbell_interrupt(int irq, void *cookie)
{
	if (readl((void __iomem __force *)&doorbell)) {
		writel(0, (void __iomem __force *)&doorbell);
		update(descriptor);
	}
	return IRQ_HANDLED;
}

static void ring_doorbell(void)
{
	if (request_irq(fake_irq, doorbell_interrupt, 0, "once", NULL))
		return;
	update(descriptor);
	writel(1, (void __iomem __force *)&doorbell);
	await(2);
	free_irq(fake_irq, NULL);
}

WITH_IRQ(mmio_doorbell, ring_doorbell, 2);

static int threaded_data __used;

static irqreturn_t wake_irq_thread(int irq, void *cookie)
{
	if (!at_step(0))
		return IRQ_HANDLED;
	update(threaded_data);
	return IRQ_WAKE_THREAD;
}

static irqreturn_t irq_thread(int irq, void *cookie)
{
	update(threaded_data);
	return IRQ_HANDLED;
}

static void use_threaded_irq(void)
{
	if (request_threaded_irq(fake_irq, wake_irq_thread, irq_thread, 0, "once", NULL))
		return;
	await(2);
	synchronize_irq(fake_irq);
	update(threaded_data);
	free_irq(fake_irq, NULL);
}

WITH_IRQ(threaded_irq, use_threaded_irq, 3);
