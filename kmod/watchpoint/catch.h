/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _KSAN_CAUGHT_H
#define _KSAN_CAUGHT_H

#include "sampling/event.h"
#include "watchpoint/watchpoint.h"

extern struct ksan_watchpoints ksan_watchpoints;

/* Claims a watchpoint that @event races with. Returns whether there was one. */
bool ksan_caught_check(const struct ksan_event *event);

/* The same for an access that has been made, while the watchpoint of @ticket was armed. */
void ksan_caught_trapped(const struct ksan_event *event, u32 ticket);

/* Arms a watchpoint for @event, and switches on the sites that could claim it. */
struct ksan_watchpoint *ksan_caught_arm(const struct ksan_event *event);

/* Ends a watchpoint that was held with no stall. @pc is where its owner is now. */
void ksan_caught_release(struct ksan_watchpoint *watchpoint, struct ksan_context *context,
			 unsigned long pc, unsigned long armed_pc);

/* Arms a watchpoint, waits out @stall and files what came of it. Returns whether anything did. */
bool ksan_caught_stall(const struct ksan_event *event, struct ksan_stall *stall);

#endif
