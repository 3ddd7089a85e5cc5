/* SPDX-License-Identifier: GPL-2.0 */
/* The path of an access whose site is enabled. All is safe in any context. */
#ifndef _KSAN_HOOKS_EXAMINE_H
#define _KSAN_HOOKS_EXAMINE_H

#include "sampling/register.h"

struct ksan_watchpoint;

/*
 * Hands an access that is about to be made to each detector. @sp identifies the frame of the
 * function that makes it. If @scope is not NULL, the access is an assertion that lasts until
 * ksan_examine_scope_end(), and *@scope may get a watchpoint for that.
 */
void ksan_examine_access(const void *address, unsigned long size, unsigned int type,
			 const struct ksan_access_info *info, const void *sp,
			 struct ksan_watchpoint **scope);

void ksan_examine_scope_end(struct ksan_watchpoint *scope, unsigned long pc,
			    unsigned long begin_pc);

#endif
