// SPDX-License-Identifier: GPL-2.0
/* Exclusion that holds on one CPU or against one context only, and interrupt handlers. */

#include <linux/hrtimer.h>
#include <linux/interrupt.h>
#include <linux/percpu.h>
#include <linux/timer.h>

#include "device.h"
#include "once.h"

static int sequence __used;

static void bump_without_preemption(void)
{
	preempt_disable();
	store(sequence);				/* races: write 4 */
	preempt_enable();
}

static void read_without_preemption(void)
{
	preempt_disable();
	load(sequence);					/* races: read 4 */
	preempt_enable();
}

RACY(preempt_off_across_cpus, bump_without_preemption, read_without_preemption,
	.order = EITHER_ORDER);

static int shadow_register __used;

static void write_with_irqs_off(void)
{
	unsigned long flags;

	local_irq_save(flags);
	store(shadow_register);				/* races: write 4 */
	local_irq_restore(flags);
}

static void read_with_irqs_off(void)
{
	local_irq_disable();
	load(shadow_register);				/* races: read 4 */
	local_irq_enable();
}

RACY(irqs_off_across_cpus, write_with_irqs_off, read_with_irqs_off, .order = EITHER_ORDER);

static int backlog __used;

static void write_with_bh_off(void)
{
	local_bh_disable();
	store(backlog);					/* races: write 4 */
	local_bh_enable();
}

static void read_with_bh_off(void)
{
	local_bh_disable();
	load(backlog);					/* races: read 4 */
	local_bh_enable();
}

RACY(bh_off_across_cpus, write_with_bh_off, read_with_bh_off, .order = EITHER_ORDER);

static DEFINE_PER_CPU(int, drops);

static void count_own_drops(void)
{
	preempt_disable();
	store(*this_cpu_ptr(&drops));			/* races: write 4 */
	preempt_enable();
}

static void clear_remote_drops(void)
{
	store(per_cpu(drops, 0));			/* races: write 4 */
}

/* Not the other way round: a per-CPU access counts as unseen code. */
RACY(remote_percpu_data, count_own_drops, clear_remote_drops, .order = IN_TURN);

static int scratch __used;

static void use_scratch_guarded(void)
{
	preempt_disable();
	store(scratch);					/* races: write 4 */
	preempt_enable();
}

/* This side waits, since returning to unseen code would count as a release. */
static void use_scratch_preemptible(void)
{
	store(scratch);					/* races: write 4 */
	await(2);
}

RACY(preempt_off_on_one_side, use_scratch_guarded, use_scratch_preemptible, .order = EITHER_ORDER,
	.one_cpu = true);

static int ticks __used;

static void tick(struct timer_list *timer)
{
	store(ticks);					/* races: write 4 */
}
static DEFINE_TIMER(tick_timer, tick);

static void only_disable_preemption(void)
{
	tick_timer.expires = jiffies;
	add_timer_on(&tick_timer, 0);
	await(1);
	preempt_disable();
	load(ticks);					/* races: read 4 */
	preempt_enable();
	del_timer_sync(&tick_timer);
}

/* ksan orders a section after all that has run on its CPU, whatever the section excludes. */
UNPROVEN(preempt_off_against_timer, only_disable_preemption, nobody);

static struct hrtimer edge_timer;
static int edges __used;

static enum hrtimer_restart edge(struct hrtimer *timer)
{
	store(edges);					/* races: write 4 */
	return HRTIMER_NORESTART;
}

static void only_disable_bh(void)
{
	hrtimer_init(&edge_timer, CLOCK_MONOTONIC, HRTIMER_MODE_REL_PINNED_HARD);
	edge_timer.function = edge;
	hrtimer_start(&edge_timer, NSEC_PER_MSEC, HRTIMER_MODE_REL_PINNED_HARD);
	await(1);
	local_bh_disable();
	load(edges);					/* races: read 4 */
	local_bh_enable();
	hrtimer_cancel(&edge_timer);
}

UNPROVEN(bh_off_against_hrtimer, only_disable_bh, nobody);

static int ring_size __used;

static irqreturn_t early_interrupt(int irq, void *cookie)
{
	if (at_step(1))
		load(ring_size);			/* races: read 4 */
	return IRQ_HANDLED;
}

static void request_then_fill(void)
{
	if (request_irq(fake_irq, early_interrupt, 0, "once", NULL))
		return;
	store(ring_size);				/* races: write 4 */
	await(2);
	free_irq(fake_irq, NULL);
}

RACY(probe_after_request_irq, request_then_fill, nobody,
	.setup = fake_device_start_late, .teardown = fake_device_stop);

static int irq_status __used;

static irqreturn_t late_interrupt(int irq, void *cookie)
{
	if (at_step(1))
		store(irq_status);			/* races: write 4 */
	return IRQ_HANDLED;
}

static void clear_before_free_irq(void)
{
	if (request_irq(fake_irq, late_interrupt, 0, "once", NULL))
		return;
	step();
	await(2);
	store(irq_status);				/* races: write 4 */
	free_irq(fake_irq, NULL);
}

RACY(remove_before_free_irq, clear_before_free_irq, nobody, .steps = 3,
	.setup = fake_device_start_late, .teardown = fake_device_stop);

static DEFINE_SPINLOCK(fifo_lock);
static int fifo_level __used;

static irqreturn_t fifo_interrupt(int irq, void *cookie)
{
	spin_lock(&fifo_lock);
	if (at_step(1))
		store(fifo_level);			/* races: write 4 */
	spin_unlock(&fifo_lock);
	return IRQ_HANDLED;
}

static void only_disable_local_irqs(void)
{
	if (request_irq(fake_irq, fifo_interrupt, 0, "once", NULL))
		return;
	step();
	await(2);
	local_irq_disable();
	load(fifo_level);				/* races: read 4 */
	local_irq_enable();
	free_irq(fake_irq, NULL);
}

RACY(irqs_off_against_remote_irq, only_disable_local_irqs, nobody, .steps = 3,
	.setup = fake_device_start_late, .teardown = fake_device_stop);

static int unmasked_count __used;

static enum hrtimer_restart count_in_interrupt(struct hrtimer *timer)
{
	update(unmasked_count);	/* races: write 4 */
	return HRTIMER_NORESTART;
}

/* The handler has released nothing, so taking a lock tells the task nothing of it. */
static void count_under_other_lock(void)
{
	static DEFINE_MUTEX(other);
	static struct hrtimer timer;

	hrtimer_init(&timer, CLOCK_MONOTONIC, HRTIMER_MODE_REL_PINNED_HARD);
	timer.function = count_in_interrupt;
	hrtimer_start(&timer, 5 * NSEC_PER_MSEC, HRTIMER_MODE_REL_PINNED_HARD);
	await(1);
	mutex_lock(&other);
	update(unmasked_count);	/* races: write 4 */
	mutex_unlock(&other);
	hrtimer_cancel(&timer);
}

RACY(interrupt_and_other_lock, count_under_other_lock, nobody);
