// SPDX-License-Identifier: GPL-2.0

#include <linux/module.h>
#include <linux/sched/clock.h>

#include "context/current.h"
#include "locking/exempt.h"
#include "locking/graph.h"
#include "locking/lockstate.h"
#include "locking/ownership.h"

/* For how long, and how many polls, a spinlock gets the chance to refute a double lock. */
#define REFUTE_NS	(50 * NSEC_PER_MSEC)
#define REFUTE_TURNS	(1U << 26)

enum verdict { CORRECT, LIKELY, PROVEN };

bool ksan_may_hold(const struct ksan_context *holder, const void *lock,
		   const struct ksan_lock_use *use)
{
	struct ksan_lockstate state = ksan_lockstate(lock, use->lock_flags);

	return !(use->lock_flags & KSAN_LOCK_NON_OWNER) &&
	       state.hold == (use->shared ? KSAN_HOLD_SHARED : KSAN_HOLD_EXCLUSIVE) &&
	       (!state.has_owner || state.owner == READ_ONCE(holder->task));
}

bool ksan_still_holds(const struct ksan_context *holder, const void *lock,
		      const struct ksan_lock_use *use, unsigned int preempt_depth)
{
	if (!ksan_may_hold(holder, lock, use))
		return false;
	if (use->lock_flags & KSAN_LOCK_PRIVATE)
		return true;
	if (ksan_lock_spins(use->lock_flags))
		return ksan_spinlock_is_kept(&holder->locks, lock, preempt_depth);

	/* A reader must have been the only one when it took the lock, and still be the last. */
	return !use->shared || (ksan_lock_mark_of(&holder->locks, lock).was_free &&
				ksan_lockstate(lock, use->lock_flags).last_reader == current);
}

/* An rwsem that lockdep does not track passes to another task with no annotation. */
static bool may_be_untracked(unsigned int lock_flags, const struct ksan_stack *stack)
{
	return ksan_lock_kind(lock_flags) == KSAN_LOCK_RWSEM &&
	       ksan_may_be_exempt(KSAN_FROM_OWNER, stack);
}

/* Uninstrumented code may have taken over a reader's hold on an rwsem, to release it later. */
static bool must_release(const struct ksan_context *holder, const void *lock,
			 const struct ksan_lock_use *use, unsigned int preempt_depth)
{
	return ksan_still_holds(holder, lock, use, preempt_depth) &&
	       !may_be_untracked(use->lock_flags, &use->taken) &&
	       (!use->shared || ksan_lock_spins(use->lock_flags) ||
		(use->lock_flags & KSAN_LOCK_PRIVATE));
}

/* Fills in the holder of @data, a struct ksan_misuse, if that is @context. */
static bool try_holder(const struct ksan_context *context, void *data)
{
	struct ksan_misuse *misuse = data;

	if (!ksan_lock_find(&context->locks, misuse->subject.lock, &misuse->use) ||
	    !ksan_may_hold(context, misuse->subject.lock, &misuse->use))
		return false;

	misuse->holder = context;
	return true;
}

/*
 * A lock is listed from just before its call. If the call masks this interrupt, the interrupt
 * may have come before that, and so before the lock was taken.
 */
static bool may_be_too_early(const struct ksan_misuse *misuse)
{
	const unsigned int masks = KSAN_LOCK_MASKS_IRQ | (in_hardirq() ? 0 : KSAN_LOCK_MASKS_BH);

	return ksan_context_level(misuse->holder) != interrupt_context_level() && !in_nmi() &&
	       (misuse->use.lock_flags & masks) &&
	       !ksan_lock_mark_of(&misuse->holder->locks, misuse->subject.lock).returned;
}

static bool is_rival_holder(const struct ksan_context *context, void *data)
{
	const struct ksan_misuse *misuse = data;

	return context != misuse->holder && !misuse->use.shared &&
	       ksan_lock_mark_of(&context->locks, misuse->subject.lock).was_free;
}

/* Waits for @lock to be released. That costs nothing, as the caller would be spinning anyway. */
static bool is_released_soon(const void *lock, unsigned int lock_flags)
{
	u64 end = sched_clock() + REFUTE_NS;
	unsigned int turns;

	for (turns = 0; turns < REFUTE_TURNS && sched_clock() < end; turns++) {
		if (ksan_lockstate(lock, lock_flags).hold == KSAN_HOLD_NONE)
			return true;
		cpu_relax();
	}
	return false;
}

/* A lock that stays held is no proof, since another CPU may hold it for as long as it likes. */
static enum verdict spins_on_itself(const struct ksan_call *call, struct ksan_misuse *misuse)
{
	bool rival;

	if (!ksan_contexts_find_interrupted(call->context, try_holder, misuse) ||
	    is_released_soon(call->object, call->detail))
		return CORRECT;
	if (may_be_too_early(misuse) ||
	    !ksan_still_holds(misuse->holder, call->object, &misuse->use, ksan_preempt_depth()))
		return LIKELY;

	rcu_read_lock();
	rival = ksan_contexts_find(is_rival_holder, misuse);
	rcu_read_unlock();
	return rival ? LIKELY : PROVEN;
}

static enum verdict waits_for_itself(const struct ksan_call *call, bool shared,
				     struct ksan_misuse *misuse)
{
	struct ksan_lockstate state = ksan_lockstate(call->object, call->detail);

	if (state.hold <= KSAN_HOLD_NONE || (shared && state.hold == KSAN_HOLD_SHARED) ||
	    (call->detail & KSAN_LOCK_NON_OWNER))
		return CORRECT;
	if (ksan_lock_spins(call->detail))
		return spins_on_itself(call, misuse);

	if (try_holder(call->context, misuse))
		return must_release(call->context, call->object, &misuse->use, 0) ? PROVEN : CORRECT;
	if (!state.has_owner || state.owner != current || !in_task() ||
	    (misuse->use.lock_flags & KSAN_LOCK_NON_OWNER))
		return CORRECT;

	/* An rwsem still names the task that took it after that has handed it on. */
	return ksan_lock_kind(call->detail) == KSAN_LOCK_RWSEM ? LIKELY : PROVEN;
}

bool ksan_check_locking(const struct ksan_call *call, bool shared)
{
	struct ksan_misuse misuse = {
		.kind = KSAN_DOUBLE_LOCK,
		.action = shared ? KSAN_TAKES_SHARED : KSAN_TAKES,
		.subject = { call->object, ksan_call_name(call) },
	};
	enum verdict verdict = waits_for_itself(call, shared, &misuse);

	if (verdict == CORRECT)
		return true;

	misuse.suspect = verdict == LIKELY;
	misuse.detail = !misuse.holder || misuse.holder == call->context ?
			"the lock is taken by its own holder" :
			"the lock is taken by an interrupt of its holder";
	ksan_observe_misuse(call->context, call->pc, &misuse);
	return false;
}

static const char another_owner[] = "the lock has another owner";

static const char *unlock_fault(const struct ksan_call *call, bool shared)
{
	struct ksan_lockstate state = ksan_lockstate(call->object, call->detail);
	const struct ksan_stack here = ksan_stack_of_pc(call->pc);
	const struct ksan_context *context = call->context;
	struct ksan_lock_use use;
	bool foreign;

	if (state.hold == KSAN_HOLD_UNKNOWN)
		return NULL;
	if (state.hold == KSAN_HOLD_NONE)
		return "the lock is not held";
	if (shared != (state.hold == KSAN_HOLD_SHARED))
		return shared ? "the lock is held for writing" : "the lock is held for reading";

	if (state.has_owner)
		foreign = state.owner != current;
	else
		foreign = (call->detail & KSAN_LOCK_PRIVATE) && !context->missed_entries &&
			  !context->locks.overflowed && !ksan_lockdep_is_off(&context->locks) &&
			  !ksan_lock_find(&context->locks, call->object, &use);
	return foreign && !(call->detail & KSAN_LOCK_NON_OWNER) &&
	       !may_be_untracked(call->detail, &here) ? another_owner : NULL;
}

void ksan_check_unlocking(const struct ksan_call *call, bool shared)
{
	struct ksan_misuse misuse = {
		.kind = KSAN_BAD_UNLOCK,
		.detail = unlock_fault(call, shared),
		.action = shared ? KSAN_RELEASES_SHARED : KSAN_RELEASES,
	};

	if (!misuse.detail)
		return;

	misuse.subject = (struct ksan_subject) { call->object, ksan_call_name(call) };
	rcu_read_lock();
	/* Only the list of an rwsem's holder can tell that it has not been handed on. */
	if (!ksan_contexts_find(try_holder, &misuse) && misuse.detail == another_owner)
		misuse.suspect = ksan_lock_kind(call->detail) == KSAN_LOCK_RWSEM &&
				 !(call->detail & KSAN_LOCK_PRIVATE);
	ksan_observe_misuse(call->context, call->pc, &misuse);
	rcu_read_unlock();
}

static const char *destroy_detail(enum ksan_action action)
{
	if (action == KSAN_FREES)
		return "the lock is freed while it is held";
	return action == KSAN_DESTROYS ? "the lock is destroyed while it is held" :
					 "the lock is initialised again while it is held";
}

/*
 * A lock that names no owner may have been released unseen, and its memory then poisoned or
 * reused. @preempt_depth is the caller's, which says nothing of another context.
 */
static bool is_surely_held(const struct ksan_context *context, const struct ksan_misuse *misuse,
			   unsigned int preempt_depth)
{
	const struct ksan_lock_use *use = &misuse->use;

	if (misuse->holder == context)
		return ksan_still_holds(context, misuse->subject.lock, use, preempt_depth);
	return (use->lock_flags & KSAN_LOCK_PRIVATE) ||
	       ksan_lockstate(misuse->subject.lock, use->lock_flags).has_owner;
}

void ksan_check_destroying(struct ksan_context *context, unsigned long pc, enum ksan_action action,
			   struct ksan_subject subject, unsigned int lock_flags, unsigned int preempt_depth)
{
	struct ksan_misuse misuse = {
		KSAN_DESTROY_LOCKED, destroy_detail(action), action, subject
	};

	if (ksan_lockstate(subject.lock, lock_flags).hold <= KSAN_HOLD_NONE)
		return;

	/* The lock's memory may have been overwritten by now, so a holder must be found too. */
	rcu_read_lock();
	if (ksan_contexts_find(try_holder, &misuse)) {
		misuse.suspect = !is_surely_held(context, &misuse, preempt_depth);
		ksan_observe_misuse(context, pc, &misuse);
		if (action == KSAN_FREES)
			ksan_lock_freed((struct ksan_held_locks *)&misuse.holder->locks,
					subject.lock);
	}
	rcu_read_unlock();
}

void ksan_check_initialising(const struct ksan_call *call)
{
	struct ksan_lock_use use;

	/* New memory may look like a held lock, so search for a holder only if the lock is known. */
	if (ksan_lock_is_known(call->object) ||
	    ksan_lock_find(&call->context->locks, call->object, &use))
		ksan_check_destroying(call->context, call->pc, KSAN_INITIALISES,
				      (struct ksan_subject) { call->object, ksan_call_name(call) },
				      call->detail, ksan_preempt_depth());
}

static void report_held(struct ksan_context *context, unsigned long pc, const void *lock,
			const struct ksan_lock_use *use, const char *detail)
{
	struct ksan_side sides[2];
	struct ksan_stack stack;

	if (ksan_observed_before(KSAN_LOCK_HELD, use->taken.pc, pc))
		return;

	ksan_side_of_holder(&sides[0], context, lock, use);
	if (pc) {
		stack = ksan_stack_save(pc, context->scratch, false);
		ksan_side_here(&sides[1], context, KSAN_RETURNS, &stack, (struct ksan_subject) {});
	}
	ksan_observe(KSAN_LOCK_HELD, detail, sides, pc ? 2 : 1);
}

bool ksan_check_ending(struct ksan_context *context, unsigned long pc, unsigned int depth,
		       const char *detail)
{
	struct ksan_held_locks *held = &context->locks;
	/* Where uninstrumented code ends it, a tracepoint has disabled preemption once more. */
	const unsigned int preempt_depth = ksan_preempt_depth() - (pc ? 0 : PREEMPT_DISABLE_OFFSET);
	bool spins = false;
	unsigned int i;

	for (i = depth; i < held->count; i++) {
		struct ksan_lock_use use = held->uses[i];
		const void *lock = held->locks[i];

		if (!must_release(context, lock, &use, preempt_depth))
			continue;

		spins |= ksan_is_spinlock(use.lock_flags);
		if (detail && !use.reported) {
			held->uses[i].reported = true;
			report_held(context, pc, lock, &use, detail);
		}
	}
	return spins;
}

static bool report_held_in(const struct ksan_context *context, void *mod)
{
	unsigned int i;

	for (i = 0; i < min_t(unsigned int, READ_ONCE(context->locks.count), KSAN_MAX_LOCKS); i++) {
		const void *lock = READ_ONCE(context->locks.locks[i]);
		struct ksan_lock_use use;
		struct ksan_side side;

		if (!within_module((unsigned long)lock, mod) ||
		    !ksan_lock_find(&context->locks, lock, &use) ||
		    !ksan_may_hold(context, lock, &use) ||
		    may_be_untracked(use.lock_flags, &use.taken))
			continue;

		ksan_side_of_holder(&side, context, lock, &use);
		ksan_observe_unloading(mod, KSAN_DESTROY_LOCKED,
				       "the lock's module is unloaded while it is held", &side, 1);
	}
	return false;
}

void ksan_check_unloading(const struct module *mod)
{
	rcu_read_lock();
	ksan_contexts_find(report_held_in, (void *)mod);
	rcu_read_unlock();
}
