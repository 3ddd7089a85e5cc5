/* SPDX-License-Identifier: GPL-2.0 */
/* A modelled call on its way through the detectors. All is safe in any context. */
#ifndef _KSAN_SAMPLING_CALL_H
#define _KSAN_SAMPLING_CALL_H

#include "context/context.h"
#include "sampling/site.h"

/**
 * struct ksan_call - a call that has a row in abi/models.def or abi/sleepers.def
 * @object: the row's object
 * @detail: the row's detail; abi/effects.def says what it is for each effect
 * @private: every use of the object has a hook, so its model is exact
 * @pc: the return address of the hook
 * @context: the caller's, which is busy; NULL if it has none, or was busy already
 * @site_flag: the flag of the call's site
 * @name: of the lock, which may be "", else of the function
 * @policy: how the call's site is sampled
 */
struct ksan_call {
	const void *object;
	long detail;
	bool private;
	unsigned long pc;
	struct ksan_context *context;
	struct ksan_site_flag *site_flag;
	const char *name;
	enum ksan_sampling_policy policy;
};

/**
 * ksan_call_stack() - sample a call's site, to save its stack
 * @call: a call that has a context
 * @site: gets the site, or NULL if it has none
 *
 * Return: the whole stack if the site is sampled now and the budget allows, else the top frame.
 */
struct ksan_stack ksan_call_stack(const struct ksan_call *call, struct ksan_site **site);

/**
 * ksan_call_name() - intern a call's name
 * @call: the call
 *
 * Return: the handle, or 0.
 */
u32 ksan_call_name(const struct ksan_call *call);

#endif
