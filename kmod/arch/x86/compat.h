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
#define KSAN_X86_FIRST_IRQ_COUNT	offsetof(irq_cpustat_t, counts)
#else
#define KSAN_X86_FIRST_IRQ_COUNT	offsetof(irq_cpustat_t, __nmi_count)
#endif

#endif
