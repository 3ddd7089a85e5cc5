// SPDX-License-Identifier: GPL-2.0

#include "detect/order.h"
#include "detect/primitives.h"
#include "detect/sampler.h"
#include "detect/sync.h"
#include "detect/trail.h"
#include "record/store.h"

struct ksan_stack ksan_call_stack(const struct ksan_call *call, struct ksan_site **site)
{
	struct ksan_place place = { .power = call->power, .pc = call->pc };
	bool on = !READ_ONCE(call->power->off);

	*site = rcu_is_watching() ? ksan_site_get(&place, 0) : NULL;
	if (*site && on && ksan_sample(*site, false))
		return ksan_trail(call->context, *site, call->pc);
	return ksan_stack_of_pc(call->pc);
}

void ksan_note_release(struct ksan_context *context, const void *object, size_t size, u64 time)
{
	if (!context)
		return;

	context->releasing = object;
	context->releasing_size = size;
	context->released_at = time;
}

void ksan_locked(const struct ksan_call *call, bool shared)
{
	struct ksan_context *context = call->context;
	struct ksan_lock_use use = { .shared = shared, .spins = preempt_count() != 0 };
	struct ksan_site *site;

	use.taken = ksan_call_stack(call, &site);
	if (!READ_ONCE(call->power->name))
		WRITE_ONCE(call->power->name, ksan_store_name(call->name));
	use.name = READ_ONCE(call->power->name);
	ksan_lock_taken(&context->locks, call->object, &use);

	if (call->trusted)
		ksan_acquire(call->object, context, shared);
	else
		ksan_order_unseen(context, *call->name ? call->name : "(a lock with no name)");
}

void ksan_unlocking(const struct ksan_call *call)
{
	bool shared = call->context && ksan_lock_released(&call->context->locks, call->object);
	u64 now;

	if (!call->trusted)
		return;

	now = atomic64_read(&ksan_now);
	ksan_note_release(call->context, call->object, 1, now);
	ksan_release(call->object, call->context, now, shared);
}

static const void *word_of(const struct ksan_call *call)
{
	return (const unsigned long *)call->object + (call->detail >> ilog2(BITS_PER_LONG));
}

/* A dependency may order what follows, so even a read with no barrier acquires. */
void ksan_flag_read(const struct ksan_call *call)
{
	ksan_acquire(word_of(call), call->context, false);
}

void ksan_flag_writing(const struct ksan_call *call, bool fenced)
{
	struct ksan_context *context = call->context;
	/* A time of its own lets the write be proven to race with a plain access. */
	u64 time = atomic64_inc_return(&ksan_now);

	if (context) {
		if (!fenced && context->unfenced_since)
			time = context->unfenced_since - 1;
		context->unfenced_since = 0;
	}
	ksan_note_release(context, word_of(call), 1, time);
	ksan_release(word_of(call), context, time, false);
}

void ksan_slept(const struct ksan_call *call)
{
	struct ksan_site *site;

	call->context->slept_until = atomic64_read(&ksan_now);
	call->context->sleep = ksan_call_stack(call, &site);
}
