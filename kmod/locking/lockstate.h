/* SPDX-License-Identifier: GPL-2.0 */
/*
 * What a lock's own memory says of who holds it. Uninstrumented code takes and releases
 * locks too, so no report rests on ksan's lists alone.
 */
#ifndef _KSAN_LOCKSTATE_H
#define _KSAN_LOCKSTATE_H

#include <linux/sched.h>

#include "context/lockword.h"

enum ksan_hold { KSAN_HOLD_UNKNOWN, KSAN_HOLD_NONE, KSAN_HOLD_SHARED, KSAN_HOLD_EXCLUSIVE };

struct ksan_lockstate {
	enum ksan_hold hold;
	bool has_owner;				/* held in a way that records its task */
	const struct task_struct *owner;
	const struct task_struct *last_reader;	/* of an rwsem, where the kernel records that */
	bool one_reader;			/* likewise */
};

/* Reads @lock. Safe in any context, and for a lock that is no longer mapped. */
struct ksan_lockstate ksan_lockstate(const void *lock, unsigned int lock_flags);

#endif
