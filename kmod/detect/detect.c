// SPDX-License-Identifier: GPL-2.0
/* The path of an access whose site is on. */

#include "arch/arch.h"
#include "detect/detect.h"
#include "detect/group.h"
#include "detect/pair.h"
#include "detect/regions.h"
#include "detect/steer.h"
#include "params.h"
#include "stats.h"

/* False if the site is only on for the sake of somebody's watchpoint, or not at all. */
static bool spend_quota(struct ksan_site *site)
{
	int quota = READ_ONCE(site->quota);

	WRITE_ONCE(site->runs, READ_ONCE(site->runs) + 1);
	if (quota > 0 && READ_ONCE(ksan_enabled)) {
		WRITE_ONCE(site->quota, quota - 1);
		return true;
	}

	if (!ksan_watch_is_armed(&ksan_watchpoints, READ_ONCE(site->ticket)))
		ksan_site_sleep(site);
	return false;
}

void ksan_detect_access(unsigned long address, unsigned long size, unsigned int type,
			struct ksan_switch *power, unsigned long pc,
			struct ksan_watchpoint **scope)
{
	struct ksan_event event;
	bool sampled;

	/* Idle and offline CPUs are unknown to RCU, which guards our tables. */
	if (!rcu_is_watching())
		return;

	event.context = ksan_context();
	if (!event.context || event.context->busy)
		return;
	event.context->busy = true;

	event.site = ksan_site_get(power, pc, type);
	if (!event.site)
		goto out;

	ksan_count(accesses);
	sampled = spend_quota(event.site);
	event.access = (struct ksan_access) {
		address, size, type & KSAN_ACCESS_MASK, event.site->id
	};
	event.pc = pc;

	if (!ksan_regions_apply(&event.context->regions, &event.access.type) ||
	    !READ_ONCE(ksan_enabled) || !ksan_arch_is_kernel_range(address, size))
		goto out;

	ksan_caught_check(&event);
	if (!sampled)
		goto out;

	ksan_shadow_visit(event.context, &event.access, &event.misses);
	if (scope)
		*scope = ksan_caught_arm(&event);
	else
		ksan_steer(&event);
out:
	event.context->busy = false;
}

void ksan_detect_scope_end(struct ksan_watchpoint *scope, unsigned long pc,
			   unsigned long begin_pc)
{
	struct ksan_context *context = (struct ksan_context *)scope->owner;

	context->busy = true;
	ksan_caught_release(scope, context, pc, begin_pc);
	context->busy = false;
}

int ksan_detect_init(void)
{
	return ksan_site_init() ?: ksan_group_init() ?: ksan_pair_init() ?: ksan_shadow_init();
}

void ksan_detect_exit(void)
{
	ksan_site_exit();
}
