/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _KSAN_UNORDERED_H
#define _KSAN_UNORDERED_H

#include "detect/event.h"

/* Judges @event against the earlier accesses. Adds those in doubt to its near misses. */
void ksan_unordered_check(struct ksan_event *event);

/* Makes @event one of the earlier accesses. @stack is its own, with callers. */
void ksan_unordered_record(const struct ksan_event *event, const struct ksan_stack *stack);

#endif
