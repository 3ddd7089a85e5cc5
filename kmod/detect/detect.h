/* SPDX-License-Identifier: GPL-2.0 */
/* What the hooks call. All but init and exit are safe in any context. */
#ifndef _KSAN_DETECT_H
#define _KSAN_DETECT_H

#include "detect/site.h"

struct ksan_watchpoint;

/* Where a hook was called from. */
struct ksan_caller {
	unsigned long pc;
	const void *sp;	/* at a fixed distance from the caller's */
};

#define KSAN_CALLER ((struct ksan_caller) { _RET_IP_, __builtin_frame_address(0) })

/*
 * An access is about to be made. If @scope is not NULL, the access lasts
 * until ksan_detect_scope_end(), and *@scope may be set for that.
 */
void ksan_detect_access(const void *address, unsigned long size, unsigned int type,
			struct ksan_switch *power, struct ksan_caller caller,
			struct ksan_watchpoint **scope);

void ksan_detect_scope_end(struct ksan_watchpoint *scope, unsigned long pc,
			   unsigned long begin_pc);

void ksan_detect_enable(bool on);

int ksan_detect_init(void);
void ksan_detect_exit(void);

#endif
