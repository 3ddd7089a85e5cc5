/* SPDX-License-Identifier: GPL-2.0 */
/* x86's part of base/compat.h. */
#ifndef _KSAN_ARCH_X86_COMPAT_H
#define _KSAN_ARCH_X86_COMPAT_H

#include <linux/hardirq.h>

#ifdef KSAN_HAS_CPUID_API
#include <asm/cpuid/api.h>
#else
#define cpuid_base_hypervisor	hypervisor_cpuid_base
#endif

/* The counters of an irq_cpustat_t have become an array. */
#ifdef KSAN_HAS_IRQ_STAT_COUNTS
#define __nmi_count		counts[IRQ_COUNT_NMI]
#define apic_irq_work_irqs	counts[IRQ_COUNT_IRQ_WORK]
#define apic_timer_irqs		counts[IRQ_COUNT_APIC_TIMER]
#define hyperv_stimer0_count	counts[IRQ_COUNT_HYPERV_STIMER0]
#define irq_call_count		counts[IRQ_COUNT_CALL_FUNCTION]
#define irq_resched_count	counts[IRQ_COUNT_RESCHEDULE]
#endif

#endif
