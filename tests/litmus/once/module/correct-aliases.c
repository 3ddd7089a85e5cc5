// SPDX-License-Identifier: GPL-2.0
/* Objects that never leave this file, but that it reaches by a second, unnamed way. */

#include <linux/kthread.h>
#include <linux/sched/signal.h>

#include "once.h"
#include "unwatched.h"

/* A callback finds the lock from its work item, in a struct that a header defines. */
static struct queued_port whole_port;

static void serve_port(struct work_struct *work)
{
	struct queued_port *port = container_of(work, struct queued_port, work);

	mutex_lock(&port->mutex);
	update(port->served);
	mutex_unlock(&port->mutex);
}

static void queue_and_lock(void)
{
	mutex_init(&whole_port.mutex);
	INIT_WORK(&whole_port.work, serve_port);
	schedule_work(&whole_port.work);
	await(1);
	mutex_lock(&whole_port.mutex);
	update(whole_port.served);
	mutex_unlock(&whole_port.mutex);
	flush_work(&whole_port.work);
}

CORRECT(lock_beside_work, queue_and_lock, nobody);

static DECLARE_COMPLETION(tasklet_done);
static struct tasklet_struct old_tasklet;
static int tasklet_result __used;

static void complete_data(unsigned long data)
{
	update(tasklet_result);
	complete((struct completion *)data);
}

static void wait_for_tasklet(void)
{
	tasklet_init(&old_tasklet, complete_data, (unsigned long)&tasklet_done);
	tasklet_schedule(&old_tasklet);
	wait_for_completion(&tasklet_done);
	update(tasklet_result);
	tasklet_kill(&old_tasklet);
}

CORRECT(completion_as_tasklet_data, wait_for_tasklet, nobody);

static int parsed_flag;

static void parse_into_flag(void)
{
	/* Pairs with the acquire below. */
	smp_wmb();
	expect(!kstrtoint("1", 10, &parsed_flag));
}

static void take_parsed_flag(void)
{
	/* Pairs with the barrier above. */
	sleep_until(smp_load_acquire(&parsed_flag));
	WRITE_ONCE(parsed_flag, 0);
}

HANDOVER(flag_set_by_kstrtoint, parse_into_flag(), take_parsed_flag());

static DECLARE_COMPLETION(never_done);
static int stop_reason __used;

static int wait_until_stopped(void *unused)
{
	step();
	if (wait_for_completion_interruptible(&never_done))
		update(stop_reason);
	return 0;
}

static void stop_the_waiter(void)
{
	struct task_struct *thread = kthread_run(wait_until_stopped, NULL, "once/waiter");

	if (IS_ERR(thread))
		return;
	await(1);
	update(stop_reason);
	kthread_stop(thread);
}

CORRECT(wait_ended_by_signal, stop_the_waiter, nobody, .steps = 3);

static DEFINE_MUTEX(last_mutex);
static atomic_t last_count;

static void put_last_and_lock(void)
{
	atomic_set(&last_count, 1);
	expect(atomic_dec_and_mutex_lock(&last_count, &last_mutex));
}

SECTIONS(dec_and_mutex_lock, mutex_lock(&last_mutex), mutex_unlock(&last_mutex),
	 put_last_and_lock(), mutex_unlock(&last_mutex));

static struct request_state {
	struct completion done;
} first_member = { COMPLETION_INITIALIZER(first_member.done) };

static noinline void complete_cookie(void *cookie)
{
	complete(cookie);
}

HANDOVER(first_member_as_cookie, complete_cookie(&first_member),
	 wait_for_completion(&first_member.done));

static DEFINE_MUTEX(slow_mutex);
static atomic_t slow_count;

static noinline __attribute__((__optimize__("O0"))) void lock_unoptimized(void)
{
	mutex_lock(&slow_mutex);
	atomic_inc(&slow_count);
}

static noinline __attribute__((__optimize__("Og"))) void unlock_for_debugging(void)
{
	atomic_dec(&slow_count);
	mutex_unlock(&slow_mutex);
}

SECTIONS(unoptimized_functions, lock_unoptimized(), unlock_for_debugging(), lock_unoptimized(),
	 unlock_for_debugging());

static noinline void release_by_helper(struct mutex *mutex)
{
	mutex_unlock(mutex);
}

static DEFINE_MUTEX(helped_mutex);
SECTIONS(unlock_in_helper, mutex_lock(&helped_mutex), release_by_helper(&helped_mutex),
	 mutex_lock(&helped_mutex), mutex_unlock(&helped_mutex));

static noinline void release_further_away(struct mutex *mutex)
{
	core_mutex_unlock(mutex);
}

static noinline void release_far_away(struct mutex *mutex)
{
	release_further_away(mutex);
}

static DEFINE_MUTEX(lent_mutex);
SECTIONS(helper_hands_lock_on, mutex_lock(&lent_mutex), release_far_away(&lent_mutex),
	 mutex_lock(&lent_mutex), mutex_unlock(&lent_mutex));

static noinline void take_either(struct mutex *mutex)
{
	mutex_lock(mutex);
}

static DEFINE_MUTEX(decoy_mutex);

static void take_decoy_and_exported(void)
{
	take_either(&decoy_mutex);
	mutex_unlock(&decoy_mutex);
	take_either(&driver_mutex);
}

SECTIONS(helper_takes_exported_lock, take_decoy_and_exported(), mutex_unlock(&driver_mutex),
	 core_lock_driver(), core_unlock_driver());

static bool take_notice(void)
{
	bool notified;

	local_irq_disable();
	notified = *this_cpu_ptr(&core_notified);
	*this_cpu_ptr(&core_notified) = false;
	local_irq_enable();
	return notified;
}

HANDOVER(per_cpu_flag_from_unwatched_ipi, core_notify(), sleep_until(take_notice()));
