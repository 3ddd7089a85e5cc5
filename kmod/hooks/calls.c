// SPDX-License-Identifier: GPL-2.0
/* Where the calls of abi/models.def and abi/sleepers.def come in. */

#include "hooks/hooks.h"

#include <linux/slab.h>

#include "locking/atomic.h"
#include "locking/events.h"
#include "hb/callback.h"
#include "hb/heap.h"
#include "hb/floor.h"
#include "hb/primitives.h"
#include "hb/sync.h"
#include "abi/models.h"
#include "base/params.h"
#include "context/object.h"

/* @call may have no context: others must still learn of its release. */
static void before(enum ksan_effect effect, const struct ksan_call *call)
{
	switch (effect) {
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
	case KSAN_SLEEPS_ALWAYS:
	case KSAN_SLEEPS_IF_GFP:
	case KSAN_SLEEPS_IF_FAULT:
		if (call->context && rcu_is_watching())
			ksan_check_sleeping(call, KSAN_CALLS);
		return;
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
static bool always_before(enum ksan_effect effect, const struct ksan_call *call)
{
	struct ksan_context *context = call->context;

	switch (effect) {
	case KSAN_LOCK:
	case KSAN_LOCK_SHARED:
		if (context)
			ksan_locking(call, effect == KSAN_LOCK_SHARED);
		break;
	case KSAN_UNLOCK:
	case KSAN_UNLOCK_SHARED:
	case KSAN_DOWNGRADE:
		ksan_unlocking(call, effect == KSAN_UNLOCK_SHARED);
		break;
	case KSAN_INIT_LOCK:
		ksan_lock_initialising(call);
		break;
	case KSAN_DESTROY_LOCK:
		ksan_lock_destroying(call);
		break;
	case KSAN_DISABLE_LINE:
		if (context)
			context->lines_disabled++;
		break;
	case KSAN_ENABLE_LINE:
		if (context && context->lines_disabled)
			context->lines_disabled--;
		break;
	case KSAN_END_THREAD:
		if (context)
			WRITE_ONCE(context->running, 0);
		break;
	case KSAN_FREE_LATER:
		ksan_disown(call);
		break;
	default:
		return false;
	}
	return true;
}

static bool always_after(enum ksan_effect effect, const struct ksan_call *call)
{
	switch (effect) {
	case KSAN_LOCK:
	case KSAN_LOCK_SHARED:
	case KSAN_DOWNGRADE:
		if (call->context)
			ksan_locked(call, effect != KSAN_LOCK);
		break;
	case KSAN_NEW_WORKQUEUE:
		ksan_sync_vouch(call->object, (int)call->detail != 1);
		break;
	case KSAN_NEW_CACHE:
		ksan_sync_vouch(call->object, !(call->detail & (__force long)SLAB_TYPESAFE_BY_RCU));
		break;
	case KSAN_DESTROY:
		ksan_sync_vouch(call->object, false);
		break;
	default:
		return false;
	}
	return true;
}

static void dispatch(unsigned int what, const struct ksan_call *call, bool success)
{
	enum ksan_effect effect = what & KSAN_CALL_EFFECT;
	bool on = READ_ONCE(ksan_enabled);

	if (!(what & KSAN_CALL_RETURNED)) {
		if (!always_before(effect, call) && on)
			before(effect, call);
	} else if (!success) {
		if (call->context && !(what & KSAN_CALL_TRY))
			ksan_order_unseen(call->context, call->name);
	} else if (!always_after(effect, call) && call->context && on) {
		after(effect, call);
	}
}

static noinline void follow(unsigned int what, const void *object, long detail, bool success,
			    struct ksan_switch *power, const char *name, unsigned long pc,
			    const void *sp)
{
	struct ksan_call call = { object, detail, what & KSAN_CALL_PRIVATE, pc, NULL, power, name };
	const enum ksan_effect effect = what & KSAN_CALL_EFFECT;
	struct ksan_context *context = ksan_context();

	if (effect == KSAN_LOCK || effect == KSAN_LOCK_SHARED || effect == KSAN_INIT_LOCK)
		call.role = KSAN_ROLE_LOCK;
	if (context && (context->busy || (what & KSAN_CALL_STALE_FLOOR) || !READ_ONCE(ksan_enabled)))
		ksan_order_unseen(context, KSAN_HOT_CODE);

	if (context && !context->busy) {
		call.context = context;
		ksan_context_enter(context, sp);
	}
	dispatch(what, &call, success);
	if (call.context)
		ksan_context_leave(context);
}

static __always_inline bool lock_is_free(const void *lock, unsigned int how)
{
	struct ksan_lockword word = ksan_lockword(lock, how);

	return READ_ONCE(*word.address) == word.free;
}

static __always_inline bool lock_quickly(const void *lock, unsigned int how, u32 name, bool shared)
{
	struct ksan_context *context = ksan_cached_context_or_null();

	return context && !context->busy && !(how & KSAN_LOCK_MAY_FAIL) && lock_is_free(lock, how) &&
	       !(ksan_lock_sleeps(how) && ksan_is_atomic()) &&
	       ksan_lock_push(&context->locks, lock,
			      ksan_lock_use_of(ksan_stack_of_pc(_RET_IP_), name, how, shared));
}

static __always_inline bool unlock_quickly(const void *lock, unsigned int how, bool shared)
{
	struct ksan_context *context = ksan_cached_context_or_null();

	return context && !context->busy && !lock_is_free(lock, how) &&
	       ksan_lock_pop(&context->locks, lock, shared);
}

/* The commonest calls of hot code need little or nothing, and have no use for the floor. */
static __always_inline bool follow_quickly(unsigned int what, const void *object, long detail,
					   const struct ksan_switch *power)
{
	const bool off = READ_ONCE(power->off) || !READ_ONCE(ksan_enabled);
	const enum ksan_effect effect = what & KSAN_CALL_EFFECT;

	switch (what & ~KSAN_CALL_STALE_FLOOR) {
	case KSAN_LOCK:
	case KSAN_LOCK_SHARED:
		return off && lock_quickly(object, detail, power->name, effect == KSAN_LOCK_SHARED);
	case KSAN_UNLOCK:
	case KSAN_UNLOCK_SHARED:
		return unlock_quickly(object, detail, effect == KSAN_UNLOCK_SHARED);
	case KSAN_SLEEPS_ALWAYS:
		return !ksan_is_atomic();
	case KSAN_SLEEPS_IF_GFP:
		return !gfpflags_allow_blocking((__force gfp_t)detail) || !ksan_is_atomic();
	case KSAN_SLEEPS_IF_FAULT:
		return !ksan_is_atomic() || pagefault_disabled();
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
	if (!follow_quickly(what, object, detail, power))
		follow(what, object, detail, success, power, name, _RET_IP_,
		       __builtin_frame_address(0));
}
EXPORT_SYMBOL(__ksan_model);
