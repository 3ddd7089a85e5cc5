/* SPDX-License-Identifier: GPL-2.0 */
/* Accesses by code that was not rebuilt. They come in the handler of a trap, with its @regs. */
#ifndef _KSAN_STOCK_H
#define _KSAN_STOCK_H

#include <linux/ptrace.h>

#include "watchpoint/stall.h"
#include "report/finding.h"

struct ksan_trap_target {
	unsigned long address;
	u64 value;		/* that it had when the register was set */
	u32 ticket;		/* of the watchpoint */
	u8 size;
	bool writes_only;
};

/* The value at @target now. */
u64 ksan_trap_value(const struct ksan_trap_target *target);

/* The instruction before @regs has just touched @target. */
void ksan_stock_trapped(const struct ksan_trap_target *target, struct pt_regs *regs);

/*
 * The instruction that ends at @end is about to make @access, a plain one. Waits
 * out @stall there, unless that is NULL. Returns true on any sign of a race.
 */
bool ksan_stock_access(struct ksan_access access, unsigned long end, struct pt_regs *regs,
		       struct ksan_stall *stall);

#endif
