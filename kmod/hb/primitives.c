// SPDX-License-Identifier: GPL-2.0
/* Locks keep their hooks while ksan is off, for the lists of held locks, but move no clock. */

#include "base/params.h"
#include "context/lockword.h"
#include "hb/floor.h"
#include "hb/primitives.h"
#include "hb/sync.h"

/* A spinlock also keeps others off this CPU, and those need not take it. */
static void own_cpu(const struct ksan_call *call)
{
	if (in_task() && !ksan_is_pinned() && (!softirq_count() || (call->detail & KSAN_LOCK_MASKS_BH)))
		return;

	if (call->detail & (KSAN_LOCK_MASKS_IRQ | KSAN_LOCK_MASKS_BH))
		ksan_own_cpu(call->context);
	else
		ksan_own_cpu_among_tasks(call->context);
}

void ksan_hb_locked(const struct ksan_call *call, bool shared)
{
	if (!call->private || !READ_ONCE(ksan_enabled))
		return ksan_floor_raise(call->context, *call->name ? call->name : KSAN_NAMELESS_LOCK);

	ksan_acquire(call->object, call->context, shared);
	ksan_note_switch(call->context);
	if (ksan_lock_spins(call->detail))
		own_cpu(call);
}

void ksan_hb_unlocking(const struct ksan_call *call, bool shared)
{
	u64 now;

	if (!call->private || !READ_ONCE(ksan_enabled))
		return;

	now = atomic64_read(&ksan_now);
	ksan_note_release(call->context, call->object, 1, now);
	ksan_release(call->object, call->context, now, shared);
}

/* All the bits of one word share a clock. */
static const void *word_of(const struct ksan_call *call)
{
	return (const unsigned long *)call->object + (call->detail >> ilog2(BITS_PER_LONG));
}

void ksan_hb_flag_read(const struct ksan_call *call)
{
	call->context->hb.has_polled = true;
	ksan_acquire(word_of(call), call->context, false);
	/* The flag may tell of an interrupt on this CPU, and all of that has ended by now. */
	if (in_task() && (preempt_count() || irqs_disabled()) &&
	    !ksan_holds_spinlock(&call->context->locks))
		ksan_own_cpu(call->context);
}

void ksan_hb_flag_writing(const struct ksan_call *call, bool fenced)
{
	struct ksan_context *context = call->context;
	/* A time of its own lets the write be proven to race with a plain access. */
	u64 time = atomic64_inc_return(&ksan_now);

	if (context) {
		if (!fenced && context->hb.unfenced_since)
			time = context->hb.unfenced_since - 1;
		context->hb.unfenced_since = 0;
	}
	ksan_note_release(context, word_of(call), 1, time);
	ksan_release(word_of(call), context, time, false);
}

void ksan_hb_slept(const struct ksan_call *call)
{
	struct ksan_site *site;

	call->context->hb.slept_until = atomic64_read(&ksan_now);
	call->context->hb.sleep = ksan_call_stack(call, &site);
}
