/* SPDX-License-Identifier: GPL-2.0 */
/* The clocks of locks, flags, work items and the like, by address. Safe in any context. */
#ifndef _KSAN_SYNC_H
#define _KSAN_SYNC_H

#include "context/context.h"

struct ksan_sync {
	const void *address;
	u32 last_used;			/* in jiffies */

	/* For what has a callback. */
	u32 origin;
	unsigned long callback;		/* what it was last queued to run */
	u16 held_cpu;			/* 1 + the CPU that it was kept off when queued, or 0 */
	u8 cause;			/* how it was queued */
	bool pinned;			/* it runs on a CPU that its user may rely on */
	bool armed;			/* all that can start it is seen */
	bool watched;			/* its callback has been seen to run */

	/* A thread that has not run, a workqueue with no order, or a cache that is not typesafe. */
	bool vouched;

	struct ksan_clock released;
	struct ksan_clock released_shared;
};

/*
 * Locks the entry of @address, if there is one or @create is set. Returns NULL
 * rather than wait for long. An entry may be dropped whenever it is not locked.
 */
struct ksan_sync *ksan_sync_lock(const void *address, bool create);

/* Takes NULL too. */
void ksan_sync_unlock(struct ksan_sync *sync);

/*
 * @sync is what ksan_sync_lock() gave for @address, and may be NULL. A release
 * publishes the accesses of @context, which may be NULL, up to @time.
 */
void ksan_sync_release(struct ksan_sync *sync, const void *address, struct ksan_context *context,
		       u64 time, bool shared);
void ksan_sync_acquire(const struct ksan_sync *sync, struct ksan_context *context, bool shared);

/* The same, with the locking. */
void ksan_release(const void *address, struct ksan_context *context, u64 time, bool shared);
void ksan_acquire(const void *address, struct ksan_context *context, bool shared);

void ksan_sync_vouch(const void *address, bool vouched);
bool ksan_sync_is_vouched(const void *address);

/* Calls @visit with a copy of each entry. May sleep. */
void ksan_syncs_visit(void (*visit)(const struct ksan_sync *sync, void *data), void *data);

int ksan_sync_init(void);

#endif
