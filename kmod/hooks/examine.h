/* SPDX-License-Identifier: GPL-2.0 */
/* What the hooks call. All but init and exit are safe in any context. */
#ifndef _KSAN_DETECT_H
#define _KSAN_DETECT_H

#include "sampling/site.h"

struct ksan_watchpoint;

/*
 * An access is about to be made, by a function whose stack pointer is a fixed
 * distance from @sp. If @scope is not NULL, the access lasts until
 * ksan_detect_scope_end(), and *@scope may be set for that.
 */
void ksan_detect_access(const void *address, unsigned long size, unsigned int type,
			const struct ksan_place *place, const void *sp,
			struct ksan_watchpoint **scope);

void ksan_detect_scope_end(struct ksan_watchpoint *scope, unsigned long pc,
			   unsigned long begin_pc);

void ksan_detect_enable(bool on);

int ksan_detect_init(void);
void ksan_detect_exit(void);

#endif
