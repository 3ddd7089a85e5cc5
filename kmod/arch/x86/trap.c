// SPDX-License-Identifier: GPL-2.0
/* x86's debug registers and breakpoints. */

#include <linux/hw_breakpoint.h>
#include <linux/sizes.h>
#include <asm/debugreg.h>

#include "arch/trap.h"

/* More than the kernel's own per-CPU variables take, which are all that a trap uses. */
#define STATIC_PERCPU_BYTES SZ_512K

/* A kernel-mode int3 or debug exception is entered as an NMI. */
unsigned int ksan_arch_trapped_count(void)
{
	return preempt_count() - NMI_OFFSET - HARDIRQ_OFFSET;
}

unsigned long ksan_arch_traps_off(void)
{
	return local_db_save();
}

void ksan_arch_traps_on(unsigned long saved)
{
	local_db_restore(saved);
}

bool ksan_arch_may_trap(unsigned long address)
{
	int cpu;

	if ((address >= CPU_ENTRY_AREA_BASE && address < __START_KERNEL_map) ||
	    address >= MODULES_END || ksan_arch_trap_loses_interrupts(address) ||
	    address - (unsigned long)__per_cpu_offset < nr_cpu_ids * sizeof(long))
		return false;

	for_each_possible_cpu(cpu)
		if (address - (unsigned long)per_cpu_ptr(&cpu_tss_rw, cpu) + STATIC_PERCPU_BYTES / 2 <
		    STATIC_PERCPU_BYTES)
			return false;
	return true;
}

/* modify_user_hw_breakpoint() sleeps. The PMU's methods don't, and keep perf's state right. */
void ksan_arch_retarget(struct perf_event *event, unsigned long address, unsigned int size,
			bool writes_only)
{
	static const u8 lengths[] = {
		X86_BREAKPOINT_LEN_1, X86_BREAKPOINT_LEN_2, X86_BREAKPOINT_LEN_4,
		X86_BREAKPOINT_LEN_8,
	};
	struct arch_hw_breakpoint *info = counter_arch_bp(event);

	lockdep_assert_irqs_disabled();

	event->pmu->del(event, 0);
	info->address = address;
	info->len = lengths[ilog2(size)];
	info->type = writes_only ? X86_BREAKPOINT_WRITE : X86_BREAKPOINT_RW;
	event->pmu->add(event, PERF_EF_START);
}
