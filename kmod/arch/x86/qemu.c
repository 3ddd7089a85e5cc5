// SPDX-License-Identifier: GPL-2.0
/*
 * The workarounds for QEMU's emulator, where ksan is often run. It has three faults:
 *
 * - It can miss a change to code that another CPU is running. The kernel patches code by
 *   way of an int3, so that CPU is left with a stray one and the kernel dies. ksan patches
 *   kfree(), so it parks the other CPUs meanwhile.
 * - It can crash, or blame the wrong instruction, if an atomic meets a debug register that
 *   traps writes alone. One that traps reads too lets atomics by.
 * - It loses an interrupt if pushing the frame meets a debug register. That interrupt stays in
 *   service, so the CPU takes no other again.
 */

#include <linux/cpu.h>
#include <linux/sched/clock.h>
#include <linux/workqueue.h>
#include <asm/text-patching.h>

#include "arch/arch.h"
#include "arch/trap.h"
#include "arch/x86/compat.h"

/* Parking has a limit, since the patching may need a lock that a parked CPU's task holds. */
#define LONGEST_PARK_NS NSEC_PER_SEC

/* A task priority that keeps out devices, whose handlers may free, but not IPIs or the timer. */
#define ABOVE_DEVICES 0xdUL

static DEFINE_PER_CPU(struct work_struct, parkings);
static DEFINE_MUTEX(park_mutex);	/* held while CPUs are parked */
static atomic_t nr_to_park;
static bool parked;
static bool emulated __read_mostly;

static unsigned long swap_task_priority(unsigned long priority)
{
	unsigned long before;

	asm volatile("mov %%cr8, %0; mov %1, %%cr8" : "=&r"(before) : "r"(priority) : "memory");
	return before;
}

/* A parked CPU halts, since spinning CPUs would keep the host from running the one that patches. */
static void park(struct work_struct *work)
{
	u64 deadline = sched_clock() + LONGEST_PARK_NS;
	unsigned long priority;

	/* With PREEMPT_RT, disabling softirqs does not disable preemption. */
	local_bh_disable();
	preempt_disable();
	priority = swap_task_priority(ABOVE_DEVICES);
	atomic_dec(&nr_to_park);

	raw_local_irq_disable();
	while (READ_ONCE(parked) && sched_clock() < deadline)
		asm volatile("sti; hlt; cli" : : : "memory");
	raw_local_irq_enable();

	swap_task_priority(priority);
	preempt_enable();
	local_bh_enable();
}

static void park_others(void)
{
	u64 deadline = sched_clock() + LONGEST_PARK_NS;
	int cpu;

	WRITE_ONCE(parked, true);
	for_each_possible_cpu(cpu) {
		INIT_WORK(per_cpu_ptr(&parkings, cpu), park);
		if (cpu == smp_processor_id() || !cpu_online(cpu))
			continue;
		atomic_inc(&nr_to_park);
		queue_work_on(cpu, system_highpri_wq, per_cpu_ptr(&parkings, cpu));
	}
	while (atomic_read(&nr_to_park) && sched_clock() < deadline)
		cpu_relax();
}

static void unpark_others(void)
{
	int cpu;

	WRITE_ONCE(parked, false);
	kick_all_cpus_sync();
	for_each_possible_cpu(cpu)
		flush_work(per_cpu_ptr(&parkings, cpu));
}

int ksan_arch_patch(int (*patch)(void *data), void *data)
{
	int result;

	if (!emulated)
		return patch(data);

	mutex_lock(&park_mutex);
	migrate_disable();
	park_others();
	result = patch(data);
	migrate_enable();
	unpark_others();
	mutex_unlock(&park_mutex);
	return result;
}

bool ksan_arch_can_trap_writes_only(void)
{
	return !emulated;
}

bool ksan_arch_trap_loses_interrupts(unsigned long address)
{
	return emulated && (address - current_stack_pointer < IRQ_STACK_SIZE ||
			    ksan_arch_is_on_task_stack(address));
}

bool ksan_arch_may_miss_patches(void)
{
	return emulated;
}

bool ksan_arch_is_stale_breakpoint(const void *address)
{
	return emulated && READ_ONCE(*(const u8 *)address) != INT3_INSN_OPCODE;
}

int ksan_arch_init(void)
{
	emulated = cpuid_base_hypervisor("TCGTCGTCGTCG", 0);
	return 0;
}
