// SPDX-License-Identifier: GPL-2.0

#include "hb/floor.h"
#include "hb/primitives.h"
#include "sampling/sampler.h"
#include "hb/sync.h"
#include "sampling/stack_budget.h"
#include "lib/intern.h"

struct ksan_stack ksan_call_stack(const struct ksan_call *call, struct ksan_site **site)
{
	struct ksan_place place = { .power = call->power, .pc = call->pc, .role = call->role };
	bool on = !READ_ONCE(call->power->off);

	*site = rcu_is_watching() ? ksan_site_get(&place, 0) : NULL;
	if (*site && on && ksan_sample(*site, false))
		return ksan_trail(call->context, *site, call->pc);
	return ksan_stack_of_pc(call->pc);
}

u32 ksan_call_name(const struct ksan_call *call)
{
	if (!READ_ONCE(call->power->name))
		WRITE_ONCE(call->power->name, ksan_store_name(call->name));
	return READ_ONCE(call->power->name);
}

void ksan_note_release(struct ksan_context *context, const void *object, size_t size, u64 time)
{
	if (!context)
		return;

	context->releasing = object;
	context->releasing_size = size;
	context->released_at = time;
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
