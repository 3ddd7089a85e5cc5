// SPDX-License-Identifier: GPL-2.0
/* Sections that exclude each other because they are on one CPU. */

#include <linux/hrtimer.h>
#include <linux/interrupt.h>
#include <linux/irq_work.h>
#include <linux/local_lock.h>
#include <linux/percpu.h>
#include <linux/timer.h>

#include "device.h"
#include "once.h"

SECTIONS(preempt_off_on_one_cpu, preempt_disable(), preempt_enable(), get_cpu(), put_cpu(),
	 .one_cpu = true);
SECTIONS(irqs_off_on_one_cpu, local_irq_disable(), local_irq_enable(), preempt_disable(),
	 preempt_enable(), .one_cpu = true);
SECTIONS(bh_off_on_one_cpu, local_bh_disable(), local_bh_enable(), local_irq_disable(),
	 local_irq_enable(), .one_cpu = true);

static DEFINE_SPINLOCK(one_lock);
static DEFINE_SPINLOCK(other_lock);
SECTIONS(spinlocks_disable_preemption, spin_lock(&one_lock), spin_unlock(&one_lock),
	 spin_lock(&other_lock), spin_unlock(&other_lock), .one_cpu = true);

struct pool {
	local_lock_t lock;
	int count;
};

static DEFINE_PER_CPU(struct pool, pool) = { .lock = INIT_LOCAL_LOCK(lock) };

static void use_pool(void)
{
	local_lock(&pool.lock);
	update(this_cpu_ptr(&pool)->count);
	local_unlock(&pool.lock);
}

CORRECT(local_lock, use_pool, use_pool, .order = IN_TURN, .one_cpu = true);

static DEFINE_PER_CPU(int, events);

static void count_event(void)
{
	update(get_cpu_var(events));
	put_cpu_var(events);
}

CORRECT(percpu_data_of_each_cpu, count_event, count_event, .order = IN_TURN);

static DEFINE_PER_CPU(int, hits);

static void count_hit(void)
{
	this_cpu_inc(hits);
	step();
}

CORRECT(this_cpu_operations, count_hit, count_hit, .order = IN_TURN, .one_cpu = true);

static DEFINE_PER_CPU(int, token);

static void give_token(void)
{
	/* Both sides are on one CPU, so only the compiler could reorder. */
	barrier();
	this_cpu_write(token, 1);
}

HANDOVER(this_cpu_flag, give_token(), sleep_until(this_cpu_xchg(token, 0)), .one_cpu = true);

static bool handed_over;
static int handed_data __used;

/* The data is outside the sections, and only the plain flag is inside. */
static void hand_over_on_cpu(void)
{
	update(handed_data);
	preempt_disable();
	handed_over = true;
	preempt_enable();
}

static bool take_over(void)
{
	bool taken;

	preempt_disable();
	taken = handed_over;
	handed_over = false;
	preempt_enable();
	return taken;
}

static void take_over_on_cpu(void)
{
	sleep_until(take_over());
	update(handed_data);
}

CORRECT(plain_flag_on_one_cpu, hand_over_on_cpu, take_over_on_cpu, .one_cpu = true);

static bool timer_has_job;
static int timer_job __used;

static void do_timer_job(struct timer_list *timer)
{
	if (!timer_has_job) {
		mod_timer(timer, jiffies + 1);
		return;
	}
	update(timer_job);
	timer_has_job = false;
}

static struct timer_list pinned_timer;

static bool timer_is_done(void)
{
	bool done;

	local_bh_disable();
	done = !timer_has_job;
	local_bh_enable();
	return done;
}

static void give_timer_a_job(void)
{
	timer_setup(&pinned_timer, do_timer_job, TIMER_PINNED);
	mod_timer(&pinned_timer, jiffies + 1);
	update(timer_job);
	local_bh_disable();
	timer_has_job = true;
	local_bh_enable();
	sleep_until(timer_is_done());
	update(timer_job);
	del_timer_sync(&pinned_timer);
}

CORRECT(pinned_timer_against_bh_off, give_timer_a_job, nobody, .steps = 3);

static struct hrtimer pinned_hrtimer;
static bool hrtimer_has_job;
static int hrtimer_job __used;

static enum hrtimer_restart do_hrtimer_job(struct hrtimer *timer)
{
	if (!hrtimer_has_job) {
		hrtimer_forward_now(timer, NSEC_PER_MSEC);
		return HRTIMER_RESTART;
	}
	update(hrtimer_job);
	hrtimer_has_job = false;
	return HRTIMER_NORESTART;
}

static bool hrtimer_is_done(void)
{
	unsigned long flags;
	bool done;

	local_irq_save(flags);
	done = !hrtimer_has_job;
	local_irq_restore(flags);
	return done;
}

static void give_hrtimer_a_job(void)
{
	hrtimer_init(&pinned_hrtimer, CLOCK_MONOTONIC, HRTIMER_MODE_REL_PINNED_HARD);
	pinned_hrtimer.function = do_hrtimer_job;
	hrtimer_start(&pinned_hrtimer, NSEC_PER_MSEC, HRTIMER_MODE_REL_PINNED_HARD);
	update(hrtimer_job);
	local_irq_disable();
	hrtimer_has_job = true;
	local_irq_enable();
	sleep_until(hrtimer_is_done());
	update(hrtimer_job);
	hrtimer_cancel(&pinned_hrtimer);
}

CORRECT(pinned_hrtimer_against_irqs_off, give_hrtimer_a_job, nobody, .steps = 3);

static int deferred_data __used;

static void update_deferred(struct tasklet_struct *tasklet)
{
	update(deferred_data);
}
static DECLARE_TASKLET(deferred, update_deferred);

static void schedule_then_fill_with_bh_off(void)
{
	local_bh_disable();
	tasklet_schedule(&deferred);
	update(deferred_data);
	local_bh_enable();
	await(2);
	local_bh_disable();
	update(deferred_data);
	local_bh_enable();
	tasklet_kill(&deferred);
}

CORRECT(tasklet_against_bh_off, schedule_then_fill_with_bh_off, nobody, .steps = 3);

static int kicked_data __used;

static void update_kicked(struct irq_work *work)
{
	update(kicked_data);
}
static DEFINE_IRQ_WORK(kicked, update_kicked);

static void queue_then_fill_with_irqs_off(void)
{
	local_irq_disable();
	irq_work_queue(&kicked);
	update(kicked_data);
	local_irq_enable();
	await(2);
	irq_work_sync(&kicked);
}

CORRECT(irq_work_against_irqs_off, queue_then_fill_with_irqs_off, nobody);

static int softirq_data __used;

static void update_in_tasklet(struct tasklet_struct *tasklet)
{
	update(softirq_data);
}
static DECLARE_TASKLET(local_tasklet, update_in_tasklet);

static void update_in_timer(struct timer_list *timer)
{
	update(softirq_data);
}
static DEFINE_TIMER(local_timer, update_in_timer);

static void raise_two_softirqs(void)
{
	local_timer.expires = jiffies;
	add_timer_on(&local_timer, 0);
	tasklet_schedule(&local_tasklet);
	await(2);
	del_timer_sync(&local_timer);
	tasklet_kill(&local_tasklet);
}

CORRECT(softirqs_of_one_cpu, raise_two_softirqs, nobody);

static int bottom_half_data __used;

static void bottom_half(struct tasklet_struct *tasklet)
{
	update(bottom_half_data);
}
static DECLARE_TASKLET(bottom_half_tasklet, bottom_half);

/* The tasklet cannot start on this CPU until the handler has returned. */
static irqreturn_t top_half(int irq, void *cookie)
{
	if (at_step(0)) {
		tasklet_schedule(&bottom_half_tasklet);
		update(bottom_half_data);
	}
	return IRQ_HANDLED;
}

static void use_both_halves(void)
{
	if (request_irq(fake_irq, top_half, 0, "once", NULL))
		return;
	await(2);
	free_irq(fake_irq, NULL);
	tasklet_kill(&bottom_half_tasklet);
}

CORRECT(irq_fills_after_scheduling, use_both_halves, nobody, .setup = fake_device_start,
	.teardown = fake_device_stop);

static int affine_data __used;

static irqreturn_t affine_interrupt(int irq, void *cookie)
{
	if (at_step(1))
		update(affine_data);
	return IRQ_HANDLED;
}

static void update_affine(void)
{
	local_irq_disable();
	update(affine_data);
	local_irq_enable();
}

static void share_cpu_with_irq(void)
{
	if (request_irq(fake_irq, affine_interrupt, 0, "once", NULL))
		return;
	update_affine();
	await(2);
	update_affine();
	free_irq(fake_irq, NULL);
}

CORRECT(irq_against_irqs_off, nobody, share_cpu_with_irq, .steps = 3, .setup = fake_device_start,
	.teardown = fake_device_stop);

static DECLARE_COMPLETION(interrupt_came);
static int late_status __used;

static enum hrtimer_restart complete_then_write(struct hrtimer *timer)
{
	complete(&interrupt_came);
	update(late_status);
	return HRTIMER_NORESTART;
}

/* The waiter is bound to the interrupt's CPU, so it goes on only once the handler has ended. */
static void wait_on_own_cpu(void)
{
	static struct hrtimer timer;

	hrtimer_init(&timer, CLOCK_MONOTONIC, HRTIMER_MODE_REL_PINNED_HARD);
	timer.function = complete_then_write;
	hrtimer_start(&timer, NSEC_PER_MSEC, HRTIMER_MODE_REL_PINNED_HARD);
	wait_for_completion(&interrupt_came);
	update(late_status);
	hrtimer_cancel(&timer);
}

CORRECT(interrupt_on_own_cpu, wait_on_own_cpu, nobody);

static int *descriptor;

static irqreturn_t read_descriptor(int irq, void *cookie)
{
	if (at_step(1))
		load(*descriptor);
	return IRQ_HANDLED;
}

/* The device polls the descriptor, so a plain store is what makes it interrupt. */
static void hand_descriptor_over(void)
{
	descriptor = (int *)get_zeroed_page(GFP_SURE);
	if (request_irq(fake_irq, read_descriptor, 0, "once", NULL))
		return;
	dma_wmb();
	store(*descriptor);
	spin_await(2);
	free_irq(fake_irq, NULL);
	free_page((unsigned long)descriptor);
}

CORRECT(store_as_doorbell, hand_descriptor_over, nobody, .setup = fake_device_start_late,
	.teardown = fake_device_stop);

static int relayed __used;
static bool posted, arrived;

static enum hrtimer_restart relay(struct hrtimer *timer)
{
	/* Pairs with post(). */
	arrived = smp_load_acquire(&posted);
	hrtimer_forward_now(timer, NSEC_PER_MSEC);
	return arrived ? HRTIMER_NORESTART : HRTIMER_RESTART;
}

/* The thread is bound to the interrupt's CPU, so the lock is only its way to mask that. */
static void await_relay(void)
{
	static DEFINE_RAW_SPINLOCK(mask);
	static struct hrtimer timer;
	bool done = false;

	hrtimer_init(&timer, CLOCK_MONOTONIC, HRTIMER_MODE_REL_PINNED_HARD);
	timer.function = relay;
	hrtimer_start(&timer, NSEC_PER_MSEC, HRTIMER_MODE_REL_PINNED_HARD);
	step();
	while (!done) {
		usleep_range(700, 800);
		raw_spin_lock_irq(&mask);
		done = arrived;
		if (done)
			update(relayed);
		raw_spin_unlock_irq(&mask);
	}
	hrtimer_cancel(&timer);
}

static void post(void)
{
	update(relayed);
	/* Pairs with relay(). */
	smp_store_release(&posted, true);
}

static void forget_post(void)
{
	WRITE_ONCE(posted, false);
	arrived = false;
}

CORRECT(relayed_by_interrupt, await_relay, post, .order = IN_TURN, .steps = 3, .setup = forget_post);

static atomic_t reserved;
static int logged __used;
static bool published;

static void log_in_interrupt(struct irq_work *work)
{
	atomic_fetch_inc(&reserved);
	update(logged);
}
static struct irq_work log_work = IRQ_WORK_INIT_HARD(log_in_interrupt);

static void publish_for_interrupt(void)
{
	preempt_disable();
	irq_work_queue(&log_work);
	spin_until(atomic_read(&reserved));
	/* Pairs with read_log(). */
	smp_store_release(&published, true);
	preempt_enable();
}

static void read_log(void)
{
	/* Pairs with publish_for_interrupt(). */
	sleep_until(smp_load_acquire(&published));
	update(logged);
}

static void empty_log(void)
{
	atomic_set(&reserved, 0);
	WRITE_ONCE(published, false);
}

CORRECT(published_for_interrupt, publish_for_interrupt, read_log, .setup = empty_log);

static int batch __used;

static void fill_batch(void)
{
	batch++;
	preempt_disable();
	step();
	preempt_enable();
}

/* The step stands for a plain flag whose site has backed off. */
static void take_batch(void)
{
	static DEFINE_RAW_SPINLOCK(polling);
	bool full = false;

	while (!full) {
		usleep_range(700, 800);
		raw_spin_lock(&polling);
		full = at_step(1);
		raw_spin_unlock(&polling);
	}
	update(batch);
}

CORRECT(spinlock_as_preempt_disable, fill_batch, take_batch, .one_cpu = true);

static int record __used;
static bool record_shown;

static enum hrtimer_restart sample_record(struct hrtimer *timer)
{
	if (READ_ONCE(record_shown)) {
		barrier();
		load(record);
	}
	return HRTIMER_NORESTART;
}

/* The thread is bound to the interrupt's CPU, so a flag keeps that away with no barrier. */
static void hide_record(void)
{
	static struct hrtimer timer;

	WRITE_ONCE(record_shown, true);
	hrtimer_init(&timer, CLOCK_MONOTONIC, HRTIMER_MODE_REL_PINNED_HARD);
	timer.function = sample_record;
	hrtimer_start(&timer, NSEC_PER_MSEC, HRTIMER_MODE_REL_PINNED_HARD);
	spin_await(1);
	WRITE_ONCE(record_shown, false);
	barrier();
	update(record);
	hrtimer_cancel(&timer);
}

CORRECT(hidden_from_own_interrupt, hide_record, nobody);
