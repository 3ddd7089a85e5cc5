/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The shadow is a lossy memory of the last second's accesses, by address. It finds near
 * misses, which say where to stall and prove nothing.
 */
#ifndef _KSAN_WATCHPOINT_SHADOW_H
#define _KSAN_WATCHPOINT_SHADOW_H

#include "sampling/event.h"

/**
 * ksan_shadow_visit() - look an access up among the recent ones, then add it to them
 * @context: the caller's own
 * @access: the access
 * @misses: gets its near misses
 *
 * Context: Any.
 */
void ksan_shadow_visit(struct ksan_context *context, const struct ksan_access *access,
		       struct ksan_near_misses *misses);

int ksan_shadow_init(void);

#endif
