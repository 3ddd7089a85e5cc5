/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Acquire and release on an object, by its address: a lock, a flag, a work item or a thread.
 * A release joins the context's clock into the object's, and an acquire joins the object's
 * into the context's. All but init is safe in any context.
 */
#ifndef _KSAN_HB_SYNC_H
#define _KSAN_HB_SYNC_H

#include "context/context.h"

/*
 * Releases the accesses of @context up to @time. A @shared release, as by a reader, is
 * acquired only by exclusive acquires. With no @context, it does as ksan_release_dropped().
 */
void ksan_release(const void *address, struct ksan_context *context, u64 time, bool shared);

void ksan_acquire(const void *address, struct ksan_context *context, bool shared);

/* Counts a drop, and has every later acquire of @address raise its floor to the present. */
void ksan_release_dropped(const void *address);

/*
 * A release's hook comes before the atomics that make it. This has the marked accesses
 * that @context, which may be NULL, makes next in those @size bytes count as made at @time.
 */
static inline void ksan_note_release(struct ksan_context *context, const void *object, size_t size,
				     u64 time)
{
	if (!context)
		return;

	context->hb.release.object = object;
	context->hb.release_size = size;
	context->hb.release.time = time;
}

int ksan_sync_init(void);

#endif
