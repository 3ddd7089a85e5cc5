// SPDX-License-Identifier: GPL-2.0

#include <linux/irq.h>
#include <linux/kthread.h>
#include <linux/sched/clock.h>
#include <linux/sched/task.h>

#include "bugs.h"

#define RESCUE_NS (150 * NSEC_PER_MSEC)

void in_thread(int (*function)(void *unused))
{
	struct task_struct *thread = kthread_create(function, NULL, "bugs");

	if (WARN_ON(IS_ERR(thread)))
		return;

	get_task_struct(thread);
	wake_up_process(thread);
	while (!READ_ONCE(thread->exit_state))
		usleep_range(500, 1000);
	put_task_struct(thread);
}

void in_work(work_func_t function)
{
	static struct work_struct work;

	INIT_WORK(&work, function);
	schedule_work_on(0, &work);
	flush_work(&work);
}

void in_timer(void (*function)(struct timer_list *timer))
{
	static struct timer_list timer;

	timer_setup(&timer, function, TIMER_PINNED);
	mod_timer(&timer, jiffies);
	while (timer_pending(&timer))
		usleep_range(500, 1000);
	del_timer_sync(&timer);
}

/* It spins, so that it can be called with a spinlock held. */
void in_hrtimer(enum hrtimer_restart (*function)(struct hrtimer *timer))
{
	static struct hrtimer timer;

	hrtimer_init(&timer, CLOCK_MONOTONIC, HRTIMER_MODE_REL_PINNED_HARD);
	timer.function = function;
	hrtimer_start(&timer, 10 * NSEC_PER_USEC, HRTIMER_MODE_REL_PINNED_HARD);
	while (hrtimer_active(&timer))
		cpu_relax();
}

static void (*rescue_release)(void *lock);
static void *rescue_lock;
static bool rescue_running;

/*
 * CPU 0 may be spinning with interrupts off. So this does not sleep, as CPU 0 may be the one
 * that keeps time, and lets no other task in, as that might wait for CPU 0 to answer an IPI.
 * Nor does it use mdelay(), which an emulated CPU may have calibrated a hundred times too short.
 */
static void run_rescue(struct work_struct *work)
{
	u64 end;

	preempt_disable();
	WRITE_ONCE(rescue_running, true);
	end = sched_clock() + RESCUE_NS;
	while (sched_clock() < end)
		cpu_relax();
	rescue_release(rescue_lock);
	preempt_enable();
}
static DECLARE_WORK(rescue_work, run_rescue);

void rescue(void (*release)(void *lock), void *lock)
{
	rescue_release = release;
	rescue_lock = lock;
	WRITE_ONCE(rescue_running, false);
	schedule_work_on(1, &rescue_work);
	while (!READ_ONCE(rescue_running))
		cpu_relax();
}

void rescue_wait(void)
{
	flush_work(&rescue_work);
}

void force_mutex(void *lock)
{
	mutex_unlock(lock);
}

void force_spinlock(void *lock)
{
	arch_spin_unlock(lock);
}

/* With rescue(), this stands for another CPU that holds the lock for long. */
void force_take_spinlock(void *lock)
{
	arch_spin_lock(lock);
}

void force_read_rwlock(void *lock)
{
	arch_read_unlock(lock);
}

void force_write_rwsem(void *lock)
{
	up_write(lock);
}

void core_mutex_lock(struct mutex *mutex)
{
	mutex_lock(mutex);
}

void core_mutex_unlock(struct mutex *mutex)
{
	mutex_unlock(mutex);
}

void core_spin_lock(spinlock_t *lock)
{
	spin_lock(lock);
}

void core_spin_unlock(spinlock_t *lock)
{
	spin_unlock(lock);
}

void core_mutex_init(struct mutex *mutex)
{
	mutex_init(mutex);
}

/* The caller ends the hold for it later, with up_read_non_owner(). */
void core_adopt_reader(struct rw_semaphore *rwsem)
{
	rwsem_release(&rwsem->dep_map, _THIS_IP_);
#ifdef CONFIG_DEBUG_RWSEMS
	atomic_long_set(&rwsem->owner, 1);
#endif
}

int any_order(const struct lockdep_map *a, const struct lockdep_map *b)
{
	return -1;
}
EXPORT_SYMBOL_GPL(any_order);

void core_lend(spinlock_t *optional)
{
}

void core_promote(struct mutex *mutex)
{
	promote(mutex);
}

void core_call_then_nest(struct mutex *mutex, void (*first)(void), void (*nested)(void))
{
	mutex_lock(mutex);
	first();
	mutex_unlock(mutex);
	mutex_lock_nested(mutex, SINGLE_DEPTH_NESTING);
	nested();
	mutex_unlock(mutex);
}

void core_kfree(void *object)
{
	kfree(object);
}

void core_unlock_and_free(spinlock_t *lock)
{
	spin_unlock(lock);
	memset(lock, POISON_FREE, sizeof(*lock));
	barrier_data(lock);
	kfree(lock);
}

/* An interrupt controller on a slow bus calls its children's handlers under its own mutex. */
void core_nested_irq(struct mutex *mutex, irq_handler_t handler)
{
	int line = irq_alloc_desc(NUMA_NO_NODE);

	irq_set_chip_and_handler(line, &dummy_irq_chip, handle_simple_irq);
	irq_clear_status_flags(line, IRQ_NOREQUEST);
	irq_set_nested_thread(line, true);
	if (WARN_ON(request_threaded_irq(line, NULL, handler, IRQF_ONESHOT, "bugs", mutex)))
		return;

	mutex_lock(mutex);
	handle_nested_irq(line);
	mutex_unlock(mutex);
	free_irq(line, mutex);
	irq_free_desc(line);
}

void library_reset(struct library_port *port)
{
	mutex_init(&port->mutex);
}

/* The sleep stands for being preempted right after the completion. */
void library_exit(struct completion *done)
{
	complete(done);
	msleep(50);
	kthread_complete_and_exit(NULL, 0);
}
EXPORT_SYMBOL_GPL(library_exit);

struct leftovers leftovers;
EXPORT_SYMBOL_GPL(leftovers);

static int stop_leftovers(struct notifier_block *block, unsigned long state, void *mod)
{
	if (state != MODULE_STATE_GOING)
		return NOTIFY_DONE;

	if (leftovers.thread)
		kthread_stop(leftovers.thread);
	if (leftovers.timer)
		del_timer_sync(leftovers.timer);
	if (leftovers.hrtimer)
		hrtimer_cancel(leftovers.hrtimer);
	if (leftovers.work)
		cancel_delayed_work_sync(leftovers.work);
	if (leftovers.mutex && !IS_ENABLED(CONFIG_LOCKDEP))
		mutex_unlock(leftovers.mutex);
	leftovers = (struct leftovers) {};
	return NOTIFY_OK;
}

struct notifier_block leftovers_block = { .notifier_call = stop_leftovers, .priority = -1 };
