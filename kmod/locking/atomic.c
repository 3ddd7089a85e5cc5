// SPDX-License-Identifier: GPL-2.0

#include <linux/kernel.h>

#include "context/lockword.h"
#include "locking/atomic.h"
#include "locking/ownership.h"

union state {
	struct {
		u32 preempt_count;
		u16 rcu_depth;
		u8 locks;
		u8 irqs_off:1;
		u8 valid:1;
	};
	u64 word;
};

static bool is_under_spinlock(struct ksan_held_locks *held)
{
	ksan_locks_prune(held);
	if (IS_ENABLED(CONFIG_PREEMPT_RT))
		return held->count && ksan_is_spinlock(held->uses[held->count - 1].lock_flags);
	return ksan_holds_spinlock(held);
}

static const char *why_atomic(struct ksan_context *context)
{
	if (in_nmi() || in_hardirq())
		return "the call may sleep, in an interrupt";
	if (in_serving_softirq())
		return "the call may sleep, in a softirq";
	if (is_under_spinlock(&context->locks))
		return "the call may sleep, under a spinlock";
	if (irqs_disabled())
		return "the call may sleep, with interrupts off";
	if (softirq_count())
		return "the call may sleep, with softirqs off";
	return preempt_count() ? "the call may sleep, with preemption off" :
				 "the call may sleep, in an RCU read section";
}

void ksan_check_sleeping(const struct ksan_call *call, enum ksan_action action, bool suspect)
{
	struct ksan_misuse misuse = {
		.kind = KSAN_SLEEP_IN_ATOMIC, .action = action, .suspect = suspect
	};

	/* A kernel that is going down makes such calls on purpose, with interrupts off. */
	if (!ksan_is_atomic() || oops_in_progress || system_state > SYSTEM_RUNNING)
		return;

	misuse.detail = why_atomic(call->context);
	misuse.subject = (struct ksan_subject) { call->object, ksan_call_name(call) };
	ksan_observe_misuse(call->context, call->pc, &misuse);
}

u64 ksan_atomic_state(const struct ksan_context *context)
{
	union state state = {};

	/* PREEMPT_RT counts softirqs apart. */
	state.preempt_count = preempt_count() | softirq_count();
	state.rcu_depth = rcu_preempt_depth();
	state.locks = context->locks.count;
	state.irqs_off = irqs_disabled();
	state.valid = true;
	return state.word;
}

static const char *what_changed(union state before, union state after)
{
	if ((before.preempt_count ^ after.preempt_count) & SOFTIRQ_MASK)
		return after.preempt_count > before.preempt_count ?
		       "it returns with softirqs off" : "it enables softirqs that it did not disable";
	if (before.preempt_count != after.preempt_count)
		return after.preempt_count > before.preempt_count ?
		       "it returns with preemption off" :
		       "it enables preemption that it did not disable";
	if (before.irqs_off != after.irqs_off)
		return after.irqs_off ? "it returns with interrupts off" :
					"it returns with interrupts on, which were off";
	if (before.rcu_depth != after.rcu_depth)
		return after.rcu_depth > before.rcu_depth ? "it returns in an RCU read section" :
		       "it ends an RCU read section that it did not begin";
	return NULL;
}

void ksan_check_returning(struct ksan_context *context, unsigned int kind, u64 state,
			  unsigned long pc)
{
	union state before = { .word = state }, after = { .word = ksan_atomic_state(context) };
	struct ksan_misuse misuse = { KSAN_CONTEXT_LEAK, what_changed(before, after), KSAN_RETURNS };
	const char *detail = kind == KSAN_CALLBACK_THREAD ? "the thread ends with the lock held" :
							    "the callback ends with the lock held";

	/*
	 * A handler's locks are checked later, when its system call ends. So are those of a nested
	 * interrupt handler, which may have dropped and retaken a lock of its caller's.
	 */
	if (kind == KSAN_CALLBACK_HANDLER || (kind == KSAN_CALLBACK_IRQ && preemptible()))
		detail = NULL;

	/* A spinlock that is left held explains the changed state, so it is the only report. */
	if (!ksan_check_ending(context, pc, before.locks, detail) && misuse.detail)
		ksan_observe_misuse(context, pc, &misuse);
}
