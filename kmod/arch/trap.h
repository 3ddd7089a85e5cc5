/* SPDX-License-Identifier: GPL-2.0 */
/* What an architecture provides for kprobes and debug registers. */
#ifndef _KSAN_ARCH_TRAP_H
#define _KSAN_ARCH_TRAP_H

#include <linux/perf_event.h>
#include <linux/ptrace.h>

#include "abi/probe_list.h"

/* In the handler of a kprobe or a debug register, the preempt_count() of what it stopped. */
static inline unsigned int ksan_arch_trapped_count(void)
{
	return preempt_count() - NMI_OFFSET - HARDIRQ_OFFSET;
}

/* Keeps debug registers from trapping on this CPU in between. */
unsigned long ksan_arch_traps_off(void);
void ksan_arch_traps_on(unsigned long saved);

/* False where the CPU itself, or its trap entry, may read @address. */
bool ksan_arch_may_trap(unsigned long address);

/* Points @event, which is active on this CPU, elsewhere. Interrupts must be off. */
void ksan_arch_retarget(struct perf_event *event, unsigned long address, unsigned int size,
			bool writes_only);

/* Whether the instruction at @address, which just trapped as a kprobe, is a breakpoint. */
bool ksan_arch_is_breakpoint(const void *address);

/* The address that @site is about to touch. */
unsigned long ksan_arch_site_address(const struct ksan_list_site *site, long displacement,
				     unsigned long next_pc, const struct pt_regs *regs);

/* Of a string instruction that has just touched @address, whether it stored there. */
bool ksan_arch_string_stored(const struct pt_regs *regs, unsigned long address);

#endif
