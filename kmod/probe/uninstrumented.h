/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Accesses by uninstrumented code, which arrive in the handler of a kprobe or of a debug
 * register. They go to the watchpoint detector alone, since their contexts keep no floor.
 */
#ifndef _KSAN_PROBE_UNINSTRUMENTED_H
#define _KSAN_PROBE_UNINSTRUMENTED_H

#include "watchpoint/debugreg.h"
#include "watchpoint/stall.h"

/*
 * The instruction that ends at @end is about to make @access, a plain one. Stalls there,
 * unless @stall is NULL. Returns true on any sign of a race.
 */
bool ksan_uninstrumented_access(struct ksan_access access, unsigned long end, struct pt_regs *regs,
				struct ksan_stall *stall);

/* Has the traps of the debug registers come here. */
int ksan_uninstrumented_init(void);

#endif
