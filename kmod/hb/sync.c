// SPDX-License-Identifier: GPL-2.0
/*
 * A release may be dropped, because its object is evicted or its set is locked. The set
 * then remembers the time, and whoever acquires anything in it takes that as a floor.
 */

#include "base/params.h"
#include "base/stats.h"
#include "context/storage.h"
#include "hb/floor.h"
#include "hb/sync.h"
#include "lib/lru.h"

/* What has been released on one object. */
struct ksan_sync {
	struct ksan_clock released;
	struct ksan_clock released_shared;
	u64 last_release;
};

static struct ksan_lru syncs __read_mostly;
static atomic64_t *last_drops __read_mostly;	/* a time for each set */

static atomic64_t *last_drop(const void *address)
{
	return &last_drops[ksan_lru_index(&syncs, address)];
}

void ksan_release_dropped(const void *address)
{
	ksan_time_raise(last_drop(address));
	ksan_count(dropped_sync_objects);
}

/* Most objects that are evicted are long gone, and so their releases hide no recent access. */
static void evicted(const void *address, const void *value)
{
	const struct ksan_sync *sync = value;

	ksan_time_raise_to(last_drop(address), sync->last_release);
	ksan_count(dropped_sync_objects);
}

void ksan_release(const void *address, struct ksan_context *context, u64 time, bool shared)
{
	const unsigned int slots = ksan_params.clock_slots;
	struct ksan_sync *sync = context ? ksan_lru_lock(&syncs, address, true) : NULL;
	struct ksan_clock *clock;

	if (context)
		context->hb.has_released = true;
	if (!sync)
		return ksan_release_dropped(address);

	sync->last_release = atomic64_read(&ksan_now);
	clock = shared ? &sync->released_shared : &sync->released;
	ksan_add(dropped_clock_entries, ksan_clock_join(clock, ksan_clock_of(context), 0, slots) +
					ksan_clock_add(clock, context->id, time, slots));
	ksan_lru_unlock(&syncs, address);
}

void ksan_acquire(const void *address, struct ksan_context *context, bool shared)
{
	const unsigned int slots = ksan_params.clock_slots;
	struct ksan_clock *clock = &context->hb.clock;
	const struct ksan_sync *sync;
	unsigned int lost;

	if (ksan_may_be_mapped_elsewhere(address))
		return ksan_floor_raise(context, "(memory that may be shared)");

	sync = ksan_lru_lock(&syncs, address, true);
	if (!sync)
		return ksan_floor_raise(context, "(no room for a lock or a flag)");

	context->hb.last_acquire = atomic64_read(&ksan_now);
	ksan_clock_raise(clock, atomic64_read(last_drop(address)));
	lost = ksan_clock_join(clock, &sync->released, context->id, slots);
	if (!shared)
		lost += ksan_clock_join(clock, &sync->released_shared, context->id, slots);
	ksan_add(dropped_clock_entries, lost);
	ksan_lru_unlock(&syncs, address);
}

int ksan_sync_init(void)
{
	int err = ksan_lru_init(&syncs, 16, ksan_params.sync_objects, sizeof(struct ksan_sync),
				evicted);

	if (err)
		return err;

	last_drops = ksan_memory_take(syncs.table.mask + 1, sizeof(*last_drops));
	return last_drops ? 0 : -ENOMEM;
}
