/* SPDX-License-Identifier: GPL-2.0 */
/* The part of a site or a gate that lives in the instrumented module. */
#ifndef _KSAN_SAMPLING_SITE_FLAG_H
#define _KSAN_SAMPLING_SITE_FLAG_H

#include <linux/atomic.h>
#include <linux/rcupdate.h>

#include "abi/abi.h"

/**
 * struct ksan_site_flag - what inline code tests, and ksan's notes beside it
 * @disabled: while it is set, a site makes no call, and a gate leads to the fast copy
 * @id: that of the site or the gate; 0 until it first runs
 * @name: the interned name of the site's data or lock, from then on
 */
struct ksan_site_flag {
	u8 disabled;
	u32 id;
	u32 name;
};

static_assert(sizeof(struct ksan_site_flag) == KSAN_SITE_FLAG_BYTES);

/* Returns 0 until ksan_site_flag_bind() has been called. */
static inline u32 ksan_site_flag_id(const struct ksan_site_flag *flag)
{
	/* Pairs with ksan_site_flag_bind(). */
	return smp_load_acquire(&flag->id);
}

/* Gives @flag the @id of a site or gate that is ready. Returns another CPU's if that was first. */
static inline u32 ksan_site_flag_bind(struct ksan_site_flag *flag, u32 id)
{
	return cmpxchg(&flag->id, 0, id) ?: id;
}

/* *@pointer becomes NULL a grace period before the flag's module is freed. */
static inline void ksan_site_flag_set(struct ksan_site_flag __rcu *const *pointer, bool enabled)
{
	struct ksan_site_flag *flag;

	rcu_read_lock_sched();
	flag = rcu_dereference_sched(*pointer);
	if (flag && READ_ONCE(flag->disabled) == enabled)
		WRITE_ONCE(flag->disabled, !enabled);
	rcu_read_unlock_sched();
}

#endif
