// SPDX-License-Identifier: GPL-2.0
/*
 * The registers are reserved through perf, as breakpoints on a byte that nobody
 * touches, so perf and ptrace get the others and know what is left. An IPI that
 * nobody waits for points each at the current target. A CPU may answer late, so
 * it remembers the ID of the watchpoint that it armed, and a trap counts for that alone.
 */

#include <linux/cpuhotplug.h>
#include <linux/hw_breakpoint.h>
#include <linux/irq_work.h>
#include <linux/sched/clock.h>
#include <linux/smp.h>
#include <linux/uaccess.h>
#include <linux/workqueue.h>

#include "abi/abi.h"
#include "arch/arch.h"
#include "arch/trap.h"
#include "base/irq_work.h"
#include "base/params.h"
#include "base/stats.h"
#include "watchpoint/debugreg.h"

/* For how long ksan_debugreg_request() keeps the registers. */
#define LEASE (10 * HZ)

/* A CPU alone uses its cpu_trap, except that the watchpoint's owner sends the IPI. */
struct cpu_trap {
	struct perf_event *event;
	struct ksan_debugreg_target armed;
	call_single_data_t ipi;
};

static DEFINE_PER_CPU(struct cpu_trap, cpu_traps);
static u8 untouched[PAGE_SIZE] __aligned(PAGE_SIZE);
static ksan_debugreg_handler *trap_handler __ro_after_init;

static struct ksan_debugreg_target target;	/* holds while its watch_id is not 0 */
static unsigned long target_taken;
static atomic_t answers;
static bool reserved;			/* read with preemption off */

static DEFINE_MUTEX(users_mutex);	/* for the three variables below */
static unsigned int users;
static bool leased;
static int hotplug_state;

u64 ksan_debugreg_value(const struct ksan_debugreg_target *target)
{
	u64 value = 0;

	copy_from_kernel_nofault(&value, (const void *)target->address, target->size);
	return value;
}

static void follow_target(void *unused)
{
	struct cpu_trap *trap = this_cpu_ptr(&cpu_traps);
	/* Pairs with ksan_debugreg_set(). */
	u32 watch_id = smp_load_acquire(&target.watch_id);
	struct ksan_debugreg_target wanted = data_race(target);	/* may be torn */

	/* If the target has changed meanwhile, another IPI is on its way. */
	smp_rmb();
	if (!watch_id || READ_ONCE(target.watch_id) != watch_id)
		wanted = (struct ksan_debugreg_target) {
			.address = (unsigned long)untouched, .size = 1
		};
	if (!trap->event || READ_ONCE(trap->event->state) != PERF_EVENT_STATE_ACTIVE)
		return;

	/* A trap in between is for neither the old target nor the new. */
	WRITE_ONCE(trap->armed.watch_id, 0);
	ksan_arch_retarget(trap->event, wanted.address, wanted.size, wanted.writes_only);
	watch_id = wanted.watch_id;
	wanted.watch_id = 0;
	trap->armed = wanted;
	barrier();
	WRITE_ONCE(trap->armed.watch_id, watch_id);
	if (watch_id)
		atomic_inc(&answers);
}

/* An IPI that is still pending will read the new target too. Returns how many CPUs will. */
static unsigned int tell_cpus(bool here_too)
{
	unsigned int told = 0;
	int cpu;

	preempt_disable();
	for_each_online_cpu(cpu) {
		if (!READ_ONCE(reserved) || !READ_ONCE(per_cpu(cpu_traps, cpu).event) ||
		    (cpu == smp_processor_id() && !here_too))
			continue;
		smp_call_function_single_async(cpu, &per_cpu(cpu_traps, cpu).ipi);
		told++;
	}
	preempt_enable();
	return told;
}

static void await_answers(unsigned int wanted)
{
	u64 patience = ksan_params.stall_max_us * NSEC_PER_USEC / 4;
	u64 deadline = sched_clock() + patience;

	/* Counting the spins ends the wait even if the clock stands still. */
	while (atomic_read(&answers) < wanted && sched_clock() < deadline && patience--)
		cpu_relax();
	if (atomic_read(&answers) < wanted)
		ksan_count(dropped_traps);
}

bool ksan_debugreg_set(const struct ksan_watchpoint *watchpoint, bool here_too)
{
	const struct ksan_access *access = &watchpoint->access;
	unsigned int size = 8;

	if (!READ_ONCE(reserved) || !ksan_arch_may_trap(access->address) ||
	    !ksan_arch_is_ram(access->address) || test_and_set_bit_lock(0, &target_taken))
		return false;

	/* A register covers an aligned power of two, which must not reach past the access. */
	while (size > access->size || !IS_ALIGNED(access->address, size))
		size /= 2;

	target.address = access->address;
	target.size = size;
	target.value = ksan_debugreg_value(&target);
	target.writes_only = !(access->type & KSAN_ACCESS_WRITE) && ksan_arch_can_trap_writes_only();
	atomic_set(&answers, 0);
	/* Pairs with follow_target(). */
	smp_store_release(&target.watch_id, watchpoint->last_id);

	await_answers(tell_cpus(here_too));
	ksan_count(stalls_trapping);
	return true;
}

void ksan_debugreg_clear(bool here_too)
{
	WRITE_ONCE(target.watch_id, 0);
	/* The next owner's stores come after this one. */
	smp_mb();
	tell_cpus(here_too);
	clear_bit_unlock(0, &target_taken);
}

static void trapped(struct perf_event *event, struct perf_sample_data *sample, struct pt_regs *regs)
{
	const struct ksan_debugreg_target *armed = &this_cpu_ptr(&cpu_traps)->armed;

	if (READ_ONCE(armed->watch_id) && !user_mode(regs))
		trap_handler(armed, regs);
}

/* A CPU that comes up later does without a register rather than stay down. */
static int reserve_on(unsigned int cpu)
{
	struct perf_event_attr attr;
	struct perf_event *event;

	hw_breakpoint_init(&attr);
	attr.bp_addr = (unsigned long)untouched;
	attr.bp_len = HW_BREAKPOINT_LEN_1;
	attr.bp_type = HW_BREAKPOINT_RW;

	event = perf_event_create_kernel_counter(&attr, cpu, NULL, trapped, NULL);
	if (IS_ERR(event))
		return READ_ONCE(reserved) ? 0 : PTR_ERR(event);

	this_cpu_write(cpu_traps.event, event);
	return 0;
}

static int give_back_on(unsigned int cpu)
{
	struct perf_event *event = this_cpu_xchg(cpu_traps.event, NULL);

	this_cpu_write(cpu_traps.armed.watch_id, 0);
	if (event)
		perf_event_release_kernel(event);
	return 0;
}

static int get_locked(void)
{
	int cpu;

	if (!users) {
		for_each_possible_cpu(cpu)
			INIT_CSD(&per_cpu(cpu_traps, cpu).ipi, follow_target, NULL);

		hotplug_state = cpuhp_setup_state(CPUHP_AP_ONLINE_DYN, "ksan:online", reserve_on,
						  give_back_on);
		if (hotplug_state < 0)
			return hotplug_state;
		/* The IPIs are ready before anybody sends one. */
		smp_store_release(&reserved, true);
	}
	users++;
	return 0;
}

static void put_locked(void)
{
	if (--users)
		return;

	WRITE_ONCE(reserved, false);
	synchronize_rcu();
	/* This runs a thread on each CPU, so every pending IPI has been taken when it returns. */
	cpuhp_remove_state(hotplug_state);
}

int ksan_debugreg_get(void)
{
	int err;

	mutex_lock(&users_mutex);
	err = get_locked();
	mutex_unlock(&users_mutex);
	return err;
}

void ksan_debugreg_put(void)
{
	mutex_lock(&users_mutex);
	put_locked();
	mutex_unlock(&users_mutex);
}

static void end_lease(struct work_struct *work)
{
	mutex_lock(&users_mutex);
	if (leased)
		put_locked();
	WRITE_ONCE(leased, false);
	mutex_unlock(&users_mutex);
}
static DECLARE_DELAYED_WORK(lease_end, end_lease);

/* The end is scheduled even if no register is free, which limits how often ksan asks. */
static void begin_lease(struct work_struct *work)
{
	mutex_lock(&users_mutex);
	if (!leased)
		WRITE_ONCE(leased, !get_locked());
	if (!leased)
		ksan_count(dropped_traps);
	mutex_unlock(&users_mutex);
	schedule_delayed_work(&lease_end, LEASE);
}
static DECLARE_WORK(lease_begin, begin_lease);

static void queue_lease(struct irq_work *work)
{
	schedule_work(&lease_begin);
}
static DEFINE_IRQ_WORK(lease_irq_work, queue_lease);

void ksan_debugreg_request(void)
{
	if (!delayed_work_pending(&lease_end) && !work_pending(&lease_begin))
		ksan_queue_irq_work(&lease_irq_work);
}

void ksan_debugreg_init(ksan_debugreg_handler *handler)
{
	trap_handler = handler;
}

void ksan_debugreg_exit(void)
{
	irq_work_sync(&lease_irq_work);
	cancel_work_sync(&lease_begin);
	cancel_delayed_work_sync(&lease_end);
	end_lease(NULL);
}
