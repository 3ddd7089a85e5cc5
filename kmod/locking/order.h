/* SPDX-License-Identifier: GPL-2.0 */
/* Deadlocks that have not happened yet. Safe in any context. */
#ifndef _KSAN_LOCKORDER_H
#define _KSAN_LOCKORDER_H

#include "sampling/event.h"

/* @call, at @stack, is about to wait for its lock. */
void ksan_check_order(const struct ksan_call *call, bool shared, const struct ksan_stack *stack);

int ksan_lockorder_init(void);

#endif
