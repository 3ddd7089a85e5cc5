/* SPDX-License-Identifier: GPL-2.0 */
/* Which types of access race, given that they overlap and nothing orders them. */
#ifndef _KSAN_CONFLICT_H
#define _KSAN_CONFLICT_H

#include <linux/types.h>

#include "report/finding.h"

static inline bool ksan_conflict(unsigned int a, unsigned int b)
{
	return ((a | b) & KSAN_ACCESS_WRITE) && !(a & b & KSAN_ACCESS_MARKED);
}

/* An atomic update may be a cmpxchg() that fails, which only reads. */
static inline bool ksan_conflict_needs_store(unsigned int update, unsigned int other)
{
	return (update & KSAN_ACCESS_MARKED) && (update & KSAN_ACCESS_COMPOUND) &&
	       !(update & KSAN_ACCESS_BY_REGION) && !(other & (KSAN_ACCESS_WRITE | KSAN_ACCESS_ASSERT));
}

/*
 * A stalled access has not happened yet, so it can't show whether it stores. A
 * reordered one is known to be in flight only by its own stall.
 */
static inline bool ksan_can_catch(unsigned int stalled, unsigned int other)
{
	return ksan_conflict(stalled, other) && !ksan_conflict_needs_store(stalled, other) &&
	       !ksan_is_reordered(other);
}

#endif
