// SPDX-License-Identifier: GPL-2.0

#include <linux/hw_breakpoint.h>
#include <linux/sizes.h>
#include <asm/debugreg.h>
#include <asm/text-patching.h>

#include "arch/trap.h"

/* More than the kernel's own per-CPU variables take, which are all that a trap uses. */
#define STATIC_PERCPU_BYTES SZ_512K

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
	    address >= MODULES_END ||
	    address - (unsigned long)__per_cpu_offset < nr_cpu_ids * sizeof(long))
		return false;

	for_each_possible_cpu(cpu)
		if (address - (unsigned long)per_cpu_ptr(&cpu_tss_rw, cpu) + STATIC_PERCPU_BYTES / 2 <
		    STATIC_PERCPU_BYTES)
			return false;
	return true;
}

/* perf's own way to do this sleeps. Its PMU's methods keep its view of the registers true. */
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

bool ksan_arch_is_breakpoint(const void *address)
{
	return READ_ONCE(*(const u8 *)address) == INT3_INSN_OPCODE;
}

static unsigned long value_of(unsigned int number, unsigned long next_pc,
			      const struct pt_regs *regs)
{
	const unsigned long values[] = {
		regs->ax, regs->cx, regs->dx, regs->bx, regs->sp, regs->bp, regs->si, regs->di,
		regs->r8, regs->r9, regs->r10, regs->r11, regs->r12, regs->r13, regs->r14, regs->r15,
		[KSAN_LIST_NEXT_PC] = next_pc,
		[KSAN_LIST_NO_REGISTER] = 0,
	};

	return values[number];
}

unsigned long ksan_arch_site_address(const struct ksan_list_site *site, long displacement,
				     unsigned long next_pc, const struct pt_regs *regs)
{
	return value_of(site->base, next_pc, regs) +
	       value_of(site->index, next_pc, regs) * site->scale + displacement;
}

bool ksan_arch_string_stored(const struct pt_regs *regs, unsigned long address)
{
	return abs((long)(regs->di - address)) <= abs((long)(regs->si - address));
}
