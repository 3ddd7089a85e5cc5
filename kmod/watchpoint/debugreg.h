/* SPDX-License-Identifier: GPL-2.0 */
/* One debug register on each CPU, which lets any instruction claim a watchpoint. */
#ifndef _KSAN_TRAP_H
#define _KSAN_TRAP_H

#include "watchpoint/watchpoint.h"

/* Reserves the registers, or gives them back. May sleep. */
int ksan_traps_get(void);
void ksan_traps_put(void);

/* The rest are safe in any context but NMI. A kprobe's is no NMI if interrupts were on. */

/* Has the registers reserved soon, for a while. */
void ksan_traps_want(void);

/*
 * Points the registers at @watchpoint, and waits a little for the other CPUs to do
 * so. False if they are not reserved, are in use, or may not go there.
 */
bool ksan_trap_set(const struct ksan_watchpoint *watchpoint, bool here_too);
void ksan_trap_clear(bool here_too);

void ksan_trap_exit(void);

#endif
