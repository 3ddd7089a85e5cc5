#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# features.sh TREE: prints -DKSAN_HAS_NAME for each feature that a kernel's headers have.
# Distributions backport, so a version number would not tell. base/compat.h and the
# architecture's files act on these. A row is a name, a header, and a pattern to find there.

if [ ! -f "$1/include/linux/preempt.h" ]; then
	echo "features.sh: $1 does not have the kernel's headers" >&2
	exit 1
fi

while read -r name header pattern; do
	! grep -qsE -- "$pattern" "$1/$header" || printf -- '-DKSAN_HAS_%s ' "$name"
done <<'END'
BH_WQ			include/linux/workqueue.h		\*system_bh_wq
CPUID_API		arch/x86/include/asm/cpuid/api.h	cpuid_base_hypervisor\(
DFL_LONG_WQ		include/linux/workqueue.h		\*system_dfl_long_wq
DFL_WQ			include/linux/workqueue.h		\*system_dfl_wq
FAULTABLE_TRACEPOINTS	include/linux/tracepoint.h		define __DECLARE_TRACE_SYSCALL
HARDIRQ_DISABLE_BITS	include/linux/preempt.h			define HARDIRQ_DISABLE_BITS
HEX_H			include/linux/hex.h			bin2hex\(
HRTIMER_IS_QUEUED	include/linux/hrtimer_types.h		bool\s+is_queued;
IRQ_STAT_COUNTS		arch/x86/include/asm/hardirq.h		enum irq_stat_counts
MODULE_USE		include/linux/module.h			struct module_use \{
PCPU_HOT		arch/x86/include/asm/current.h		struct pcpu_hot \{
SRCU_TRACEPOINTS	include/linux/tracepoint.h		guard\(srcu_fast
TIMER_DELETE_SYNC	include/linux/timer.h			int timer_delete_sync\(
END
