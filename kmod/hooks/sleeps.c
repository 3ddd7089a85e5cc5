// SPDX-License-Identifier: GPL-2.0

#include "hb/deferred.h"
#include "hooks/sleeps.h"

void ksan_check_sleeper(enum ksan_effect effect, const struct ksan_call *call)
{
	if (!call->context || !rcu_is_watching() || !ksan_stack_has_room())
		return;

	/* Cancelling the work of a BH queue spins, which only a hard interrupt must not do. */
	if (effect == KSAN_SLEEPS_UNLESS_BH && !in_hardirq() &&
	    ksan_work_may_be_bh((const void *)call->detail))
		return;
	ksan_check_sleeping(call, KSAN_CALLS, effect == KSAN_SLEEPS_AT_TIMES);
}
