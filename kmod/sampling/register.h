/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The way from a flag in a module to its site. A site is registered when it first runs,
 * and forgotten when its module goes.
 */
#ifndef _KSAN_SAMPLING_REGISTER_H
#define _KSAN_SAMPLING_REGISTER_H

#include "sampling/site.h"

/**
 * struct ksan_access_info - what instrumented code says of an access's site
 * @flag: the site's flag
 * @gate_flag: its gate's, or NULL
 * @pc: the return address of the hook
 * @name: of the data, or NULL
 * @scoped: it is an assertion for a whole scope, which coverage and replay leave out
 */
struct ksan_access_info {
	struct ksan_site_flag *flag;
	struct ksan_site_flag *gate_flag;
	unsigned long pc;
	const char *name;
	bool scoped;
};

/* The slow paths of the two functions below. They return the site's ID, or 0. */
u32 ksan_register_access(const struct ksan_access_info *info, unsigned int type);
u32 ksan_register_call(struct ksan_site_flag *flag, unsigned long pc,
		       enum ksan_sampling_policy policy);

/**
 * ksan_access_site() - get the site of an access
 * @info: which site
 * @type: the access's KSAN_ACCESS_*, with its group above them
 *
 * Context: Any in which RCU is watching.
 * Return: the site; or NULL if there is no room for it, and it is then disabled for good.
 */
static inline struct ksan_access_site *ksan_access_site(const struct ksan_access_info *info,
							unsigned int type)
{
	return ksan_access_site_by_id(ksan_site_flag_id(info->flag) ?:
				      ksan_register_access(info, type));
}

/* The same for the site of a modelled call. */
static inline struct ksan_site *ksan_call_site(struct ksan_site_flag *flag, unsigned long pc,
					       enum ksan_sampling_policy policy)
{
	return ksan_site_by_id(ksan_site_flag_id(flag) ?: ksan_register_call(flag, pc, policy));
}

/**
 * ksan_sampling_forget() - forget a module's sites and gates, and wait until no CPU uses them
 * @mod: a module that is going
 *
 * Context: May sleep.
 */
void ksan_sampling_forget(const struct module *mod);

int ksan_sampling_init(void);
void ksan_sampling_exit(void);

#endif
