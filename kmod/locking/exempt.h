/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Without lockdep, an annotation that exempts a lock leaves no code, so ksan learns that one has
 * run but not for which lock. It may be that of any module that was loaded then.
 */
#ifndef _KSAN_LOCKING_EXEMPT_H
#define _KSAN_LOCKING_EXEMPT_H

#include "context/stack.h"

/* What lockdep no longer checks: a lock's order, or its owner too. */
enum ksan_exemption { KSAN_FROM_ORDER, KSAN_FROM_OWNER, KSAN_EXEMPTIONS };

/* Notes that some lock has been exempted. Safe in any context. */
void ksan_lock_exempted(enum ksan_exemption exemption);

/* Whether the lock that is used at @stack may be one of those. Safe in any context. */
bool ksan_may_be_exempt(enum ksan_exemption exemption, const struct ksan_stack *stack);

#endif
