/* SPDX-License-Identifier: GPL-2.0 */
/* The stall policy: which accesses are worth a stall. */
#ifndef _KSAN_WATCHPOINT_POLICY_H
#define _KSAN_WATCHPOINT_POLICY_H

#include "sampling/event.h"

/**
 * ksan_consider_stall() - note an access's near misses, and stall it if that is worth the time
 * @event: a sampled access in instrumented code, which is about to be made
 *
 * Context: Any.
 */
void ksan_consider_stall(const struct ksan_event *event);

#endif
