/* SPDX-License-Identifier: GPL-2.0 */
/* One debug register on each CPU, which lets uninstrumented code claim a watchpoint. */
#ifndef _KSAN_WATCHPOINT_DEBUGREG_H
#define _KSAN_WATCHPOINT_DEBUGREG_H

#include <linux/ptrace.h>

#include "watchpoint/watchpoint.h"

/**
 * struct ksan_debugreg_target - what the registers point at
 * @address: aligned to @size
 * @value: what was there when they were set
 * @watch_id: the watchpoint that they were set for
 * @size: 1, 2, 4 or 8
 * @writes_only: reads pass without a trap
 */
struct ksan_debugreg_target {
	unsigned long address;
	u64 value;
	u32 watch_id;
	u8 size;
	bool writes_only;
};

/**
 * ksan_debugreg_value() - read a target
 * @target: the target
 *
 * Return: what is there now.
 */
u64 ksan_debugreg_value(const struct ksan_debugreg_target *target);

/**
 * ksan_debugreg_get() - reserve the registers, until ksan_debugreg_put()
 *
 * Context: May sleep.
 * Return: 0, or an error such as -ENOSPC if a CPU has none free.
 */
int ksan_debugreg_get(void);

/**
 * ksan_debugreg_put() - undo ksan_debugreg_get(), which may sleep
 */
void ksan_debugreg_put(void);

/*
 * The next three must not be called from an NMI. A kprobe's handler is in_nmi(), but may
 * call them if the probed code had interrupts on.
 */

/* Has the registers reserved soon, for some seconds. */
void ksan_debugreg_request(void);

/*
 * Points the registers at @watchpoint, this CPU's only if @here_too, and waits a little for
 * the other CPUs to do so. False if they are not reserved, are in use, or may not go there.
 */
bool ksan_debugreg_set(const struct ksan_watchpoint *watchpoint, bool here_too);
void ksan_debugreg_clear(bool here_too);

typedef void ksan_debugreg_handler(const struct ksan_debugreg_target *target, struct pt_regs *regs);

/**
 * ksan_debugreg_init() - say who handles the traps
 * @handler: called in the trap, after a kernel instruction has touched the target
 */
void ksan_debugreg_init(ksan_debugreg_handler *handler);
void ksan_debugreg_exit(void);

#endif
