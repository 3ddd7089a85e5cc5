// SPDX-License-Identifier: GPL-2.0
/* Work, timers, tasklets and threads that are started too early or not waited for. */

#include <linux/hrtimer.h>
#include <linux/interrupt.h>
#include <linux/irq_work.h>
#include <linux/kthread.h>
#include <linux/timer.h>
#include <linux/workqueue.h>

#include "once.h"

static int request __used;

static void serve_request(struct work_struct *work)
{
	await(1);
	load(request);					/* races: read 4 */
}
static DECLARE_WORK(request_work, serve_request);

static void queue_then_fill(void)
{
	schedule_work(&request_work);
	store(request);					/* races: write 4 */
	await(2);
	flush_work(&request_work);
}

RACY(after_queue_work, queue_then_fill, nobody);

static int firmware __used;

static void load_firmware(struct work_struct *work)
{
	store(firmware);				/* races: write 4 */
}
static DECLARE_WORK(firmware_work, load_firmware);

static void use_without_flush(void)
{
	queue_work(system_unbound_wq, &firmware_work);
	await(1);
	load(firmware);					/* races: read 4 */
	flush_work(&firmware_work);
}

RACY(missing_flush_work, use_without_flush, nobody);

static int scanned __used;

static void scan(struct work_struct *work)
{
	store(scanned);					/* races: write 4 */
}
static DECLARE_WORK(scan_work, scan);

static void blink(struct work_struct *work)
{
}
static DECLARE_WORK(blink_work, blink);

static void flush_the_other(void)
{
	queue_work_on(0, system_wq, &blink_work);
	queue_work_on(1, system_wq, &scan_work);
	await(1);
	flush_work(&blink_work);
	load(scanned);					/* races: read 4 */
	flush_work(&scan_work);
}

RACY(wrong_work_flushed, flush_the_other, nobody);

static int watchdog_count __used;

static void watchdog(struct work_struct *work)
{
	store(watchdog_count);				/* races: write 4 */
	await(2);
}
static DECLARE_DELAYED_WORK(watchdog_work, watchdog);

static void cancel_without_sync(void)
{
	schedule_delayed_work(&watchdog_work, 1);
	await(1);
	cancel_delayed_work(&watchdog_work);
	store(watchdog_count);				/* races: write 4 */
	cancel_delayed_work_sync(&watchdog_work);
}

RACY(cancel_delayed_work_no_sync, cancel_without_sync, nobody);

static int bytes_moved __used;

static void move_in(struct work_struct *work)
{
	store(bytes_moved);				/* races: write 4 */
}
static DECLARE_WORK(in_work, move_in);

static void move_out(struct work_struct *work)
{
	await(1);
	store(bytes_moved);				/* races: write 4 */
}
static DECLARE_WORK(out_work, move_out);

static void queue_both(void)
{
	queue_work_on(0, system_wq, &in_work);
	queue_work_on(1, system_wq, &out_work);
	await(2);
	flush_work(&in_work);
	flush_work(&out_work);
}

RACY(two_work_items, queue_both, nobody);

struct adapter {
	struct work_struct reset_work;
	int resets;
};

static void reset_adapter(struct work_struct *work)
{
	struct adapter *adapter = container_of(work, struct adapter, reset_work);

	await(1);
	load(adapter->resets);				/* races: read 4 */
}

static void probe_adapter(void)
{
	struct adapter *adapter = kzalloc(sizeof(*adapter), GFP_SURE);

	INIT_WORK(&adapter->reset_work, reset_adapter);
	schedule_work(&adapter->reset_work);
	store(adapter->resets);				/* races: write 4 */
	await(2);
	cancel_work_sync(&adapter->reset_work);
	kfree(adapter);
}

RACY(after_queue_embedded_work, probe_adapter, nobody);

static int timeout_reason __used;

static void time_out(struct timer_list *timer)
{
	spin_await(1);
	load(timeout_reason);				/* races: read 4 */
}
static DEFINE_TIMER(timeout_timer, time_out);

static void arm_then_fill(void)
{
	timeout_timer.expires = jiffies + 1;
	add_timer_on(&timeout_timer, 1);
	store(timeout_reason);				/* races: write 4 */
	await(2);
	del_timer_sync(&timeout_timer);
}

RACY(after_add_timer, arm_then_fill, nobody);

static int retries __used;

static void retry(struct timer_list *timer)
{
	store(retries);					/* races: write 4 */
}
static DEFINE_TIMER(retry_timer, retry);

static void delete_without_sync(void)
{
	mod_timer(&retry_timer, jiffies);
	await(1);
	del_timer(&retry_timer);
	store(retries);					/* races: write 4 */
	del_timer_sync(&retry_timer);
}

RACY(del_timer_no_sync, delete_without_sync, nobody);

static struct hrtimer sample_timer;
static int sample_period __used;

static enum hrtimer_restart sample(struct hrtimer *timer)
{
	if (at_step(0)) {
		hrtimer_forward_now(timer, NSEC_PER_MSEC);
		return HRTIMER_RESTART;
	}
	load(sample_period);				/* races: read 4 */
	return HRTIMER_NORESTART;
}

static void start_then_fill(void)
{
	hrtimer_init(&sample_timer, CLOCK_MONOTONIC, HRTIMER_MODE_REL);
	sample_timer.function = sample;
	hrtimer_start(&sample_timer, NSEC_PER_MSEC, HRTIMER_MODE_REL);
	store(sample_period);				/* races: write 4 */
	await(2);
	hrtimer_cancel(&sample_timer);
}

RACY(after_hrtimer_start, start_then_fill, nobody);

static struct hrtimer pulse_timer;
static int pulses __used;

static enum hrtimer_restart pulse(struct hrtimer *timer)
{
	store(pulses);					/* races: write 4 */
	return HRTIMER_NORESTART;
}

static void read_without_cancel(void)
{
	hrtimer_init(&pulse_timer, CLOCK_MONOTONIC, HRTIMER_MODE_REL);
	pulse_timer.function = pulse;
	hrtimer_start(&pulse_timer, NSEC_PER_MSEC, HRTIMER_MODE_REL);
	await(1);
	load(pulses);					/* races: read 4 */
	hrtimer_cancel(&pulse_timer);
}

RACY(missing_hrtimer_cancel, read_without_cancel, nobody);

static int budget __used;

static void spend_budget(struct tasklet_struct *tasklet)
{
	load(budget);					/* races: read 4 */
}
static DECLARE_TASKLET(budget_tasklet, spend_budget);

static void schedule_then_fill(void)
{
	tasklet_schedule(&budget_tasklet);
	store(budget);					/* races: write 4 */
	await(2);
	tasklet_kill(&budget_tasklet);
}

RACY(after_tasklet_schedule, schedule_then_fill, nobody);

static int reaped __used;

static void reap(struct tasklet_struct *tasklet)
{
	store(reaped);					/* races: write 4 */
}
static DECLARE_TASKLET(reap_tasklet, reap);

static void read_without_kill(void)
{
	tasklet_hi_schedule(&reap_tasklet);
	await(1);
	load(reaped);					/* races: read 4 */
	tasklet_kill(&reap_tasklet);
}

RACY(missing_tasklet_kill, read_without_kill, nobody);

static int kicks __used;

static void kick(struct irq_work *work)
{
	store(kicks);					/* races: write 4 */
}
static DEFINE_IRQ_WORK(kick_work, kick);

static void read_without_sync(void)
{
	irq_work_queue(&kick_work);
	await(1);
	load(kicks);					/* races: read 4 */
	irq_work_sync(&kick_work);
}

RACY(missing_irq_work_sync, read_without_sync, nobody);

static void wait_for_stop(void)
{
	sleep_until(kthread_should_stop());
}

static int poll_interval __used;

static int poller(void *unused)
{
	await(1);
	load(poll_interval);				/* races: read 4 */
	wait_for_stop();
	return 0;
}

static void run_then_fill(void)
{
	struct task_struct *thread = kthread_run(poller, NULL, "once/poller");

	if (IS_ERR(thread))
		return;
	store(poll_interval);				/* races: write 4 */
	await(2);
	kthread_stop(thread);
}

RACY(after_kthread_run, run_then_fill, nobody);

static int progress __used;

static int scrubber(void *unused)
{
	await(1);
	store(progress);				/* races: write 4 */
	wait_for_stop();
	return 0;
}

static void read_before_stop(void)
{
	struct task_struct *thread = kthread_run(scrubber, NULL, "once/scrubber");

	if (IS_ERR(thread))
		return;
	step();
	await(2);
	load(progress);					/* races: read 4 */
	kthread_stop(thread);
}

RACY(before_kthread_stop, read_before_stop, nobody, .steps = 3);
