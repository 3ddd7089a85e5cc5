/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The watchpoint detector proves a race by catching it. One context stalls just before its
 * access. If another reaches a conflicting access meanwhile, nothing orders the two.
 * All is safe in any context.
 */
#ifndef _KSAN_WATCHPOINT_CATCH_H
#define _KSAN_WATCHPOINT_CATCH_H

#include "sampling/event.h"
#include "watchpoint/stall.h"
#include "watchpoint/watchpoint.h"

/* The module's one table of watchpoints. */
extern struct ksan_watchpoints ksan_watchpoints;

/**
 * ksan_catch_check() - claim a watchpoint that an access races with
 * @event: the access, which is about to be made
 *
 * Return: whether there was one.
 */
bool ksan_catch_check(const struct ksan_event *event);

/**
 * ksan_catch_trapped() - claim the watchpoint whose debug register an access has hit
 * @event: the access, which has been made
 * @watch_id: the watchpoint that the register was set for; no other is claimed
 */
void ksan_catch_trapped(const struct ksan_event *event, u32 watch_id);

/**
 * ksan_catch_enable_group() - enable the sites that could claim a watchpoint
 * @site: the site whose group they are in
 * @type: the type of the watchpoint's access
 * @watch_id: they stay enabled while this watchpoint is armed; 0 enables them for one run
 */
void ksan_catch_enable_group(const struct ksan_access_site *site, unsigned int type, u32 watch_id);

/**
 * ksan_catch_arm() - arm a watchpoint, and enable the sites that could claim it
 * @event: the owner's access
 *
 * Return: the watchpoint, or NULL if all are in use.
 */
struct ksan_watchpoint *ksan_catch_arm(const struct ksan_event *event);

/**
 * ksan_catch_disarm() - end a watchpoint that was armed for a scope, and log a race if it had one
 * @watchpoint: from ksan_catch_arm()
 * @context: its owner, which is busy
 * @pc: where the owner is now
 * @armed_pc: where the scope began
 */
void ksan_catch_disarm(struct ksan_watchpoint *watchpoint, struct ksan_context *context,
		       unsigned long pc, unsigned long armed_pc);

/**
 * ksan_catch_stall() - arm a watchpoint, stall, and log what came of that
 * @event: the owner's access
 * @stall: a stall whose length is set
 *
 * Return: whether the watchpoint was claimed, or the value changed.
 */
bool ksan_catch_stall(const struct ksan_event *event, struct ksan_stall *stall);

#endif
