/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _KSAN_UNORDERED_H
#define _KSAN_UNORDERED_H

#include "sampling/event.h"

/*
 * Judges @event against the earlier accesses, and adds those in doubt to its near
 * misses. If its @stack has callers, it becomes an earlier access itself.
 */
void ksan_unordered_visit(struct ksan_event *event, const struct ksan_stack *stack);

/* The second half alone. Returns the time of @event. */
u64 ksan_unordered_record(const struct ksan_event *event, const struct ksan_stack *stack);

#endif
