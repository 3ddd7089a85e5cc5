/* SPDX-License-Identifier: GPL-2.0 */
/* When a call of abi/sleepers.def sleeps. All is safe in any context. */
#ifndef _KSAN_HOOKS_SLEEPS_H
#define _KSAN_HOOKS_SLEEPS_H

#include <linux/gfp.h>
#include <linux/uaccess.h>

#include "abi/models.h"
#include "locking/atomic.h"

/**
 * ksan_may_sleep_wrongly() - the fast path, which most calls go no further than
 * @effect: one of KSAN_SLEEPS_*
 * @detail: as abi/effects.def says
 *
 * Return: false if the context may sleep, or the arguments keep the call from it.
 */
static __always_inline bool ksan_may_sleep_wrongly(enum ksan_effect effect, long detail)
{
	if (!ksan_is_atomic())
		return false;

	switch (effect) {
	case KSAN_SLEEPS_IF_GFP:
	case KSAN_SLEEPS_AT_TIMES:
		return gfpflags_allow_blocking((__force gfp_t)detail);
	case KSAN_SLEEPS_IF_FAULT:
		return !pagefault_disabled();
	case KSAN_SLEEPS_IF_NONZERO:
		return detail;
	default:
		return true;
	}
}

/**
 * ksan_check_sleeper() - log a call that ksan_may_sleep_wrongly() has not cleared
 * @effect: one of KSAN_SLEEPS_*
 * @call: the call
 */
void ksan_check_sleeper(enum ksan_effect effect, const struct ksan_call *call);

#endif
