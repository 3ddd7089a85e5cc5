/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The happens-before detector proves a race from one execution: a conflicting past access is
 * above the floor of the current context's clock, and no entry of that clock covers it.
 * All is safe in any context.
 */
#ifndef _KSAN_HB_UNORDERED_H
#define _KSAN_HB_UNORDERED_H

#include "sampling/event.h"

/**
 * ksan_unordered_visit() - compare an access with the past ones, and then record it
 * @event: the access. The sites of those that may race with it join its near misses.
 * @stack: its stack. Without callers it is not recorded, as a report would need them.
 */
void ksan_unordered_visit(struct ksan_event *event, const struct ksan_stack *stack);

/* Records @event as a past access, without comparing it. Returns its time. */
u64 ksan_unordered_record(const struct ksan_event *event, const struct ksan_stack *stack);

#endif
