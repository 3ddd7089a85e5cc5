// SPDX-License-Identifier: GPL-2.0
/* A call's hook always runs, as no release may be missed. Only saving its stack is sampled. */

#include "lib/intern.h"
#include "sampling/call.h"
#include "sampling/register.h"
#include "sampling/sampler.h"
#include "sampling/stack_budget.h"

struct ksan_stack ksan_call_stack(const struct ksan_call *call, struct ksan_site **site)
{
	bool enabled = !READ_ONCE(call->site_flag->disabled);

	*site = NULL;
	if (rcu_is_watching() && ksan_stack_has_room())
		*site = ksan_call_site(call->site_flag, call->pc, call->policy);
	if (*site && enabled && ksan_sample(*site, false))
		return ksan_save_stack_budgeted(call->context, *site, call->pc);
	return ksan_stack_of_pc(call->pc);
}

u32 ksan_call_name(const struct ksan_call *call)
{
	if (!READ_ONCE(call->site_flag->name) && ksan_stack_has_room())
		WRITE_ONCE(call->site_flag->name, ksan_intern_name(call->name));
	return READ_ONCE(call->site_flag->name);
}
