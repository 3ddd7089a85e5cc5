// SPDX-License-Identifier: GPL-2.0
/* Where the calls of hooks/models.def, and the starts and ends of callbacks, come in. */

#include "hooks/hooks.h"

#include <linux/slab.h>

#include "detect/callback.h"
#include "detect/heap.h"
#include "detect/order.h"
#include "detect/primitives.h"
#include "detect/sync.h"
#include "hooks/models.h"
#include "params.h"
#include "record/image.h"
#include "record/object.h"

/* @call may have no context: others must still learn of its release. */
static void before(enum ksan_effect effect, const struct ksan_call *call)
{
	switch (effect) {
	case KSAN_UNLOCK:
	case KSAN_DOWNGRADE:
		return ksan_unlocking(call);
	case KSAN_RELEASE:
	case KSAN_EXCHANGE:
	case KSAN_STORE:
		return ksan_flag_writing(call, effect != KSAN_STORE);
	case KSAN_QUEUE_WORK:
		return ksan_queueing(call, KSAN_WORK_QUEUED);
	case KSAN_ARM_TIMER:
		return ksan_queueing(call, KSAN_TIMER_ARMED);
	case KSAN_ARM_HRTIMER:
		return ksan_queueing(call, KSAN_HRTIMER_STARTED);
	case KSAN_QUEUE_TASKLET:
		return ksan_queueing(call, KSAN_TASKLET_SCHEDULED);
	case KSAN_QUEUE_IRQ_WORK:
		return ksan_queueing(call, KSAN_IRQ_WORK_QUEUED);
	case KSAN_WAKE:
		return ksan_thread_waking(call);
	case KSAN_FREE:
		return ksan_free(call);
	case KSAN_FREE_DEVM:
		return ksan_free_devm(call);
	case KSAN_FREE_PAGES:
		return ksan_free_pages(call);
	default:
		return;
	}
}

static void after(enum ksan_effect effect, const struct ksan_call *call)
{
	switch (effect) {
	case KSAN_SLEEP:
		return ksan_slept(call);
	case KSAN_LOCK:
	case KSAN_LOCK_SHARED:
	case KSAN_DOWNGRADE:
		return ksan_locked(call, effect != KSAN_LOCK);
	case KSAN_ACQUIRE:
	case KSAN_EXCHANGE:
		return ksan_flag_read(call);
	case KSAN_JOIN:
	case KSAN_CANCEL:
		return ksan_joined(call, effect == KSAN_JOIN);
	case KSAN_NEW_THREAD:
		return ksan_thread_created(call);
	case KSAN_ALLOC:
		return ksan_alloc(call);
	case KSAN_ALLOC_DEVM:
		return ksan_alloc_devm(call);
	case KSAN_ALLOC_CACHED:
		return ksan_alloc_cached(call);
	case KSAN_ALLOC_PAGES:
		return ksan_alloc_pages(call);
	default:
		return;
	}
}

/* What must be followed even with no context, or while ksan is off. Returns true for those. */
static bool follow_always(enum ksan_effect effect, const struct ksan_call *call)
{
	if (effect == KSAN_NEW_WORKQUEUE)
		ksan_sync_vouch(call->object, (int)call->detail != 1);
	else if (effect == KSAN_NEW_CACHE)
		ksan_sync_vouch(call->object, !(call->detail & (__force long)SLAB_TYPESAFE_BY_RCU));
	else if (effect == KSAN_DESTROY)
		ksan_sync_vouch(call->object, false);
	else if (effect == KSAN_DISOWN)
		ksan_disown(call);
	else
		return false;
	return true;
}

static noinline void follow(unsigned int what, const void *object, long detail, bool success,
			    struct ksan_switch *power, const char *name, unsigned long pc,
			    const void *sp)
{
	struct ksan_call call = {
		object, detail, what & KSAN_CALL_TRUSTED, pc, ksan_context(), power, name
	};
	enum ksan_effect effect = what & KSAN_CALL_EFFECT;
	struct ksan_context *context = call.context;

	if (context && (what & KSAN_CALL_STALE))
		ksan_order_unseen(context, KSAN_HOT_CODE);
	if (follow_always(effect, &call))
		return;

	if (!READ_ONCE(ksan_enabled)) {
		if (context) {
			context->locks.count = 0;
			ksan_order_unseen(context, NULL);
		}
		return;
	}

	if (!context || context->busy) {
		call.context = NULL;
		if (!(what & KSAN_CALL_RETURNED))
			before(effect, &call);
		else if (context)
			ksan_order_unseen(context, NULL);
		return;
	}

	ksan_context_enter(context, sp);
	if (!(what & KSAN_CALL_RETURNED))
		before(effect, &call);
	else if (success)
		after(effect, &call);
	else if (!(what & KSAN_CALL_TRY))
		ksan_order_unseen(context, name);
	ksan_context_leave(context);
}

/* Hot code's commonest calls, on locks that are not private and on memory, need little or nothing. */
static __always_inline bool follow_quickly(unsigned int what, const void *object,
					   const struct ksan_switch *power)
{
	struct ksan_context *context = ksan_cached_context_or_null();
	bool off = READ_ONCE(power->off) || !READ_ONCE(ksan_enabled), shared = false;

	if (!context || context->busy)
		return false;

	switch (what & ~KSAN_CALL_STALE) {
	case KSAN_LOCK_SHARED | KSAN_CALL_RETURNED:
		shared = true;
		fallthrough;
	case KSAN_LOCK | KSAN_CALL_RETURNED:
		ksan_order_unseen(context, KSAN_HOT_CODE);
		return off && ksan_lock_push(&context->locks, object, power->name, shared, _RET_IP_);
	case KSAN_UNLOCK:
		return ksan_lock_pop(&context->locks, object);
	case KSAN_ALLOC | KSAN_CALL_RETURNED:
	case KSAN_ALLOC_CACHED | KSAN_CALL_RETURNED:
		return off && !ksan_objects_near((unsigned long)object);
	case KSAN_FREE:
		return !ksan_objects_near((unsigned long)object);
	default:
		return false;
	}
}

void __ksan_model(unsigned int what, const void *object, long detail, bool success, void *power,
		  const char *name)
{
	if (!success || !follow_quickly(what, object, power))
		follow(what, object, detail, success, power, name, _RET_IP_,
		       __builtin_frame_address(0));
}
EXPORT_SYMBOL(__ksan_model);

/* Returns what __ksan_callback_end() is given. */
const void *__ksan_callback(unsigned int kind, const void *object, u64 floor,
			    unsigned long function, unsigned long caller)
{
	struct ksan_context *context = ksan_context();
	bool deferred = kind == KSAN_CALLBACK_DEFERRED || kind == KSAN_CALLBACK_LEAKY;

	if (context && !context->busy && READ_ONCE(ksan_enabled) &&
	    ksan_in_range(&ksan_kernel_image.range, caller))
		ksan_callback_begin(context, kind, object, floor, function);
	return deferred ? object : NULL;
}
EXPORT_SYMBOL(__ksan_callback);

void __ksan_callback_end(const void *object)
{
	if (object)
		ksan_callback_end(ksan_context(), object);
}
EXPORT_SYMBOL(__ksan_callback_end);
