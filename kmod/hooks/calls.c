// SPDX-License-Identifier: GPL-2.0
/* Where the calls of abi/models.def and abi/sleepers.def come in. */

#include "hooks/hooks.h"

#include <linux/device.h>
#include <linux/hrtimer.h>
#include <linux/mm.h>
#include <linux/slab.h>

#include "abi/models.h"
#include "base/params.h"
#include "context/image.h"
#include "context/object.h"
#include "hb/deferred.h"
#include "hb/floor.h"
#include "hb/heap.h"
#include "hb/kthread.h"
#include "hb/primitives.h"
#include "hb/workqueue.h"
#include "hooks/sleeps.h"
#include "locking/exempt.h"
#include "locking/graph.h"
#include "locking/operations.h"
#include "locking/order.h"

static noinline void freeing(enum ksan_effect effect, const struct ksan_call *call)
{
	struct ksan_event event;

	if (!ksan_heap_note_free(call, effect, &event))
		return;

	/* For other memory, the tracepoints in frees.c tell the lock checks. */
	if (is_vmalloc_addr((void *)event.access.address))
		ksan_locks_freeing(event.access.address, event.access.size, call->pc, call->context);
	if (ksan_stack_has_room())
		ksan_heap_check_free(&event);
}

/* The size is unknown, so forget the locks within a page of it. That can only lose reports. */
static void forget_freed(const void *object)
{
	ksan_object_forget_around((unsigned long)object);
	ksan_graph_forget((unsigned long)object - PAGE_SIZE, 2 * PAGE_SIZE, NULL, NULL);
}

static void freeing_many(void *const *objects, size_t count)
{
	while (count--)
		forget_freed(objects[count]);
}

static void freeing_percpu(const void *offset)
{
	int cpu;

	for_each_possible_cpu(cpu)
		forget_freed(offset + per_cpu_offset(cpu));
}

/* @call may have no context. Its release must still be recorded, as a dropped one. */
static void before(enum ksan_effect effect, const struct ksan_call *call)
{
	switch (effect) {
	case KSAN_RELEASE:
	case KSAN_EXCHANGE:
	case KSAN_STORE:
		return ksan_hb_flag_writing(call, effect != KSAN_STORE);
	case KSAN_QUEUE_WORK:
	case KSAN_QUEUE_WORK_ON:
		return ksan_deferred_queueing(call, KSAN_WORK_QUEUED, effect == KSAN_QUEUE_WORK_ON);
	case KSAN_ARM_TIMER:
		return ksan_deferred_queueing(call, KSAN_TIMER_ARMED, call->detail);
	case KSAN_ARM_HRTIMER:
		return ksan_deferred_queueing(call, KSAN_HRTIMER_STARTED,
					      call->detail & HRTIMER_MODE_PINNED);
	case KSAN_QUEUE_TASKLET:
		return ksan_deferred_queueing(call, KSAN_TASKLET_SCHEDULED, true);
	case KSAN_QUEUE_IRQ_WORK:
		return ksan_deferred_queueing(call, KSAN_IRQ_WORK_QUEUED, true);
	case KSAN_WAKE:
		return ksan_kthread_waking(call);
	case KSAN_JOIN:
	case KSAN_CANCEL:
		return ksan_deferred_cancelling(call);
	case KSAN_SLEEPS_ALWAYS ... KSAN_SLEEPS_AT_TIMES:
		return ksan_check_sleeper(effect, call);
	case KSAN_FREE:
	case KSAN_FREE_DEVM:
	case KSAN_FREE_PAGES:
		return freeing(effect, call);
	default:
		return;
	}
}

static void after(enum ksan_effect effect, const struct ksan_call *call)
{
	switch (effect) {
	case KSAN_SLEEP:
		return ksan_hb_slept(call);
	case KSAN_SLEEPS_IF_GFP:
		return ksan_check_sleeper(effect, call);
	case KSAN_ACQUIRE:
	case KSAN_EXCHANGE:
		return ksan_hb_flag_read(call);
	case KSAN_JOIN:
	case KSAN_CANCEL:
		return ksan_deferred_joined(call, effect == KSAN_JOIN);
	case KSAN_PEEK:
		return ksan_deferred_joined(call, call->detail);
	case KSAN_NEW_THREAD:
		return ksan_kthread_created(call);
	case KSAN_ALLOC:
	case KSAN_ALLOC_DEVM:
	case KSAN_ALLOC_CACHED:
	case KSAN_ALLOC_PAGES:
		return ksan_heap_allocated(call, effect);
	default:
		return;
	}
}

/* Follows the effects that count even with no context, or while ksan is off; else returns false. */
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
		ksan_unlocking(call, effect == KSAN_UNLOCK_SHARED);
		ksan_hb_unlocking(call, effect == KSAN_UNLOCK_SHARED);
		break;
	case KSAN_DOWNGRADE:
		ksan_downgrading(call);
		ksan_hb_unlocking(call, false);
		break;
	case KSAN_INIT_LOCK:
		ksan_lock_initialising(call);
		break;
	case KSAN_DESTROY_LOCK:
		ksan_lock_destroying(call);
		break;
	case KSAN_HAND_ON:
	case KSAN_HAND_ON_RWSEM:
		if (context)
			ksan_locks_hand_on(&context->locks, NULL, effect == KSAN_HAND_ON_RWSEM);
		break;
	case KSAN_LEND:
		if (context && call->object)
			ksan_locks_hand_on(&context->locks, call->object, false);
		break;
	case KSAN_RENEW:
		if (!ksan_graph_renew(call->object))
			ksan_lock_classes_changed(context);
		break;
	case KSAN_RECLASSIFY:
		ksan_lock_classes_changed(context);
		break;
	case KSAN_EXEMPT:
	case KSAN_UNTRACK:
		ksan_lock_exempted(effect == KSAN_EXEMPT ? KSAN_FROM_ORDER : KSAN_FROM_OWNER);
		break;
	case KSAN_INIT_DEFERRED:
		ksan_deferred_initialising(call->object);
		break;
	case KSAN_INIT_WRAPPER:
		ksan_graph_forget((unsigned long)call->object, 1, NULL, NULL);
		break;
	case KSAN_LOCKDEP_OFF:
		if (context)
			context->locks.lockdep_off++;
		break;
	case KSAN_LOCKDEP_ON:
		if (context && context->locks.lockdep_off)
			context->locks.lockdep_off--;
		break;
	case KSAN_LIMIT_WORKQUEUE:
		ksan_workqueue_limit(call->object);
		break;
	case KSAN_DISABLE_LINE:
		if (context)
			ksan_line_disabled(&context->locks, call->detail);
		break;
	case KSAN_ENABLE_LINE:
		if (context)
			ksan_line_enabled(&context->locks, call->detail);
		break;
	case KSAN_END_THREAD:
		if (context)
			ksan_kthread_end(context);
		break;
	case KSAN_ASYNC:
		ksan_image_note_async(call->pc);
		break;
	case KSAN_FREE_LATER:
		forget_freed(call->object ?: (const void *)call->detail);
		break;
	case KSAN_FREE_BULK:
		freeing_many(call->object, call->detail);
		break;
	case KSAN_FREE_PERCPU:
		freeing_percpu(call->object);
		break;
	case KSAN_NEW_DEVICE:
		ksan_lock_exempt(&((const struct device *)call->detail)->mutex, KSAN_LOCK_MUTEX);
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
		if (call->context) {
			ksan_locked(call, effect == KSAN_LOCK_SHARED);
			ksan_hb_locked(call, effect == KSAN_LOCK_SHARED);
		}
		break;
	case KSAN_DOWNGRADE:
		if (call->context)
			ksan_hb_locked(call, true);
		break;
	case KSAN_NEW_WORKQUEUE:
		ksan_workqueue_add(call->object, lower_32_bits(call->detail),
				   upper_32_bits(call->detail));
		break;
	case KSAN_NEW_CACHE:
		ksan_cache_set_checked(call->object,
				       !(call->detail & (__force long)SLAB_TYPESAFE_BY_RCU));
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
			ksan_floor_raise(call->context, call->name);
	} else if (!always_after(effect, call) && call->context && on) {
		after(effect, call);
	}
}

static noinline void follow(unsigned int what, const void *object, long detail, bool success,
			    struct ksan_site_flag *site_flag, const char *name,
			    unsigned long pc, const void *sp)
{
	struct ksan_call call = {
		.object = object, .detail = detail, .private = what & KSAN_CALL_PRIVATE, .pc = pc,
		.site_flag = site_flag, .name = name,
	};
	const enum ksan_effect effect = what & KSAN_CALL_EFFECT;
	struct ksan_context *context = ksan_context();

	if (effect == KSAN_LOCK || effect == KSAN_LOCK_SHARED || effect == KSAN_INIT_LOCK)
		call.policy = KSAN_SAMPLE_LOCK;
	if (context && (context->busy || (what & KSAN_CALL_STALE_FLOOR) ||
			!READ_ONCE(ksan_enabled)))
		ksan_floor_raise(context, KSAN_HOT_CODE);

	if (context && !context->busy) {
		call.context = context;
		ksan_context_enter(context, sp);
	}
	dispatch(what, &call, success);
	if (call.context)
		ksan_context_leave(context);
}

static __always_inline bool lock_quickly(const void *lock, unsigned int lock_flags, u32 name,
					 bool shared)
{
	struct ksan_context *context = ksan_cached_context_or_null();

	return context && !context->busy && !(lock_flags & KSAN_LOCK_MAY_FAIL) &&
	       ksan_lock_is_free(lock, lock_flags) &&
	       !(ksan_lock_sleeps(lock_flags) && ksan_is_atomic()) &&
	       ksan_lock_push(&context->locks, lock,
			      ksan_lock_use_of(ksan_stack_of_pc(_RET_IP_), name, lock_flags, shared));
}

static __always_inline bool unlock_quickly(const void *lock, unsigned int lock_flags, bool shared)
{
	struct ksan_context *context = ksan_cached_context_or_null();

	return context && !context->busy && !ksan_lock_is_free(lock, lock_flags) &&
	       ksan_lock_pop(&context->locks, lock, lock_flags, shared);
}

/* The fast path, for the commonest calls of hot code. None of them needs the floor. */
static __always_inline bool follow_quickly(unsigned int what, const void *object, long detail,
					   bool success, const struct ksan_site_flag *site_flag)
{
	const bool off = READ_ONCE(site_flag->disabled) || !READ_ONCE(ksan_enabled);
	const enum ksan_effect effect = what & KSAN_CALL_EFFECT;

	switch (what & ~KSAN_CALL_STALE_FLOOR) {
	case KSAN_LOCK:
	case KSAN_LOCK_SHARED:
		return off &&
		       lock_quickly(object, detail, site_flag->name, effect == KSAN_LOCK_SHARED);
	case KSAN_UNLOCK:
	case KSAN_UNLOCK_SHARED:
		return unlock_quickly(object, detail, effect == KSAN_UNLOCK_SHARED);
	case KSAN_SLEEPS_ALWAYS ... KSAN_SLEEPS_AT_TIMES:
		return !ksan_may_sleep_wrongly(effect, detail);
	case KSAN_SLEEPS_IF_GFP | KSAN_CALL_RETURNED:
		return !success || !ksan_may_sleep_wrongly(KSAN_SLEEPS_IF_GFP, detail);
	case KSAN_ALLOC | KSAN_CALL_RETURNED:
	case KSAN_ALLOC_CACHED | KSAN_CALL_RETURNED:
		return off && !ksan_page_is_tracked((unsigned long)object);
	case KSAN_FREE:
		return !ksan_page_is_tracked((unsigned long)object);
	default:
		return false;
	}
}

void __ksan_model(unsigned int what, const void *object, long detail, bool success,
		  void *site_flag, const char *name)
{
	if (!follow_quickly(what, object, detail, success, site_flag))
		follow(what, object, detail, success, site_flag, name, _RET_IP_,
		       __builtin_frame_address(0));
}
EXPORT_SYMBOL(__ksan_model);
