/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _KSAN_SHADOW_H
#define _KSAN_SHADOW_H

#include "sampling/event.h"

/* Looks @access up among the recent ones, then adds it to them. */
void ksan_shadow_visit(struct ksan_context *context, const struct ksan_access *access,
		       struct ksan_near_misses *misses);

int ksan_shadow_init(void);

#endif
