// SPDX-License-Identifier: GPL-2.0
/*
 * A release that can't be kept, for lack of room or because its set is locked,
 * is remembered as a time for the whole set. Whoever acquires anything in that
 * set takes the time as a floor.
 */

#include <linux/hash.h>
#include <linux/jiffies.h>

#include "hb/floor.h"
#include "hb/sync.h"
#include "base/memory.h"
#include "base/params.h"
#include "base/stats.h"

#define WAYS 4

/* A holder on another CPU is soon done. One that we interrupted never will be. */
#define TRIES 256

struct set {
	unsigned long locked;
	bool doubted;		/* an entry may be wrongly vouched for */
	atomic64_t lost;
	struct ksan_sync syncs[WAYS];
};

static struct set *sets __read_mostly;
static unsigned int set_mask __read_mostly;

static struct set *set_of(const void *address)
{
	return &sets[hash_ptr(address, 32) & set_mask];
}

static void lose_release(struct set *set)
{
	s64 now = atomic64_read(&ksan_now), lost = atomic64_read(&set->lost);

	while (lost < now && !atomic64_try_cmpxchg(&set->lost, &lost, now))
		;
	ksan_count(dropped_sync_objects);
}

static struct ksan_sync *make_room(struct set *set)
{
	struct ksan_sync *victim = set->syncs, *sync;

	for (sync = set->syncs; sync < set->syncs + WAYS; sync++) {
		if (!sync->address)
			return sync;
		if ((s32)(sync->last_used - victim->last_used) < 0)
			victim = sync;
	}

	lose_release(set);
	memset(victim, 0, sizeof(*victim));
	return victim;
}

static bool try_lock(struct set *set)
{
	unsigned int i;

	for (i = 0; i < TRIES; i++) {
		if (!test_and_set_bit_lock(0, &set->locked))
			return true;
		cpu_relax();
	}
	return false;
}

struct ksan_sync *ksan_sync_lock(const void *address, bool create)
{
	struct set *set = set_of(address);
	struct ksan_sync *sync;

	if (!address)
		return NULL;

	preempt_disable();
	if (!try_lock(set))
		goto fail;

	for (sync = set->syncs; sync < set->syncs + WAYS; sync++)
		if (sync->address == address)
			goto found;
	if (!create)
		goto unlock;

	sync = make_room(set);
	sync->address = address;
found:
	sync->last_used = jiffies;
	return sync;
unlock:
	clear_bit_unlock(0, &set->locked);
fail:
	preempt_enable();
	return NULL;
}

void ksan_sync_unlock(struct ksan_sync *sync)
{
	if (!sync)
		return;

	clear_bit_unlock(0, &set_of(sync->address)->locked);
	preempt_enable();
}

void ksan_sync_release(struct ksan_sync *sync, const void *address, struct ksan_context *context,
		       u64 time, bool shared)
{
	const unsigned int slots = ksan_params.clock_slots;
	struct ksan_clock *clock;

	if (!sync || !context) {
		lose_release(set_of(address));
		return;
	}

	clock = shared ? &sync->released_shared : &sync->released;
	ksan_add(dropped_clock_entries, ksan_clock_join(clock, ksan_clock_of(context), 0, slots) +
					ksan_clock_add(clock, context->id, time, slots));
}

void ksan_sync_acquire(const struct ksan_sync *sync, struct ksan_context *context, bool shared)
{
	const unsigned int slots = ksan_params.clock_slots;
	struct ksan_clock *clock = &context->clock;
	unsigned int lost;

	if (!sync) {
		ksan_order_unseen(context, "(no room for a lock or a flag)");
		return;
	}

	ksan_clock_raise(clock, atomic64_read(&set_of(sync->address)->lost));
	lost = ksan_clock_join(clock, &sync->released, context->id, slots);
	if (!shared)
		lost += ksan_clock_join(clock, &sync->released_shared, context->id, slots);
	ksan_add(dropped_clock_entries, lost);
}

void ksan_release(const void *address, struct ksan_context *context, u64 time, bool shared)
{
	struct ksan_sync *sync = ksan_sync_lock(address, true);

	ksan_sync_release(sync, address, context, time, shared);
	ksan_sync_unlock(sync);
}

void ksan_acquire(const void *address, struct ksan_context *context, bool shared)
{
	struct ksan_sync *sync = ksan_sync_lock(address, true);

	ksan_sync_acquire(sync, context, shared);
	ksan_sync_unlock(sync);
}

void ksan_sync_vouch(const void *address, bool vouched)
{
	struct ksan_sync *sync = ksan_sync_lock(address, true);

	if (sync)
		sync->vouched = vouched;
	else if (address)
		WRITE_ONCE(set_of(address)->doubted, true);
	ksan_sync_unlock(sync);
}

bool ksan_sync_is_vouched(const void *address)
{
	struct ksan_sync *sync = ksan_sync_lock(address, false);
	bool vouched = sync && sync->vouched && !READ_ONCE(set_of(address)->doubted);

	ksan_sync_unlock(sync);
	return vouched;
}

void ksan_syncs_visit(void (*visit)(const struct ksan_sync *sync, void *data), void *data)
{
	const struct ksan_sync *entry;
	struct ksan_sync *sync, copy;
	unsigned int i;

	for (i = 0; i <= set_mask; i++) {
		for (entry = sets[i].syncs; entry < sets[i].syncs + WAYS; entry++) {
			sync = ksan_sync_lock(READ_ONCE(entry->address), false);
			if (!sync)
				continue;
			copy = *sync;
			ksan_sync_unlock(sync);
			visit(&copy, data);
		}
		cond_resched();
	}
}

int ksan_sync_init(void)
{
	sets = ksan_memory_limited_table(16, sizeof(*sets), ksan_params.sync_objects / WAYS,
					 &set_mask);
	return sets ? 0 : -ENOMEM;
}
