// SPDX-License-Identifier: GPL-2.0
/* A new site is set up in every table of this folder before its flag gets the ID. */

#include <linux/hash.h>

#include "base/stats.h"
#include "context/image.h"
#include "lib/intern.h"
#include "sampling/gate.h"
#include "sampling/group.h"
#include "sampling/register.h"
#include "sampling/replay.h"
#include "sampling/sampler.h"
#include "sampling/site_stats.h"

/*
 * A module's code can run after the module has been forgotten, to free its parameters or in an
 * async function. So this test and the publishing of the site share one RCU read section.
 */
static bool is_in_instrumented_image(unsigned long pc)
{
	const struct ksan_image *image = ksan_image_at(pc, ksan_generation());

	return image && image->instrumented;
}

/* Returns a cold site in a group of its own, behind no gate. */
static struct ksan_site *new_site(struct ksan_site_flag *flag, unsigned long pc,
				  enum ksan_sampling_policy policy)
{
	struct ksan_site *site = is_in_instrumented_image(pc) ? ksan_site_alloc() : NULL;

	if (!site) {
		WRITE_ONCE(flag->disabled, true);
		ksan_count(dropped_sites);
		return NULL;
	}

	site->policy = policy;
	site->group = hash_32(site->id, 32);
	site->gate = 0;
	ksan_sampler_start(site);
	*ksan_site_stats_of(site->id) = (struct ksan_site_stats) { .generation = ksan_generation() };
	return site;
}

u32 ksan_register_call(struct ksan_site_flag *flag, unsigned long pc,
		       enum ksan_sampling_policy policy)
{
	struct ksan_site *site;
	u32 id;

	rcu_read_lock();
	site = new_site(flag, pc, policy);
	id = site ? ksan_site_publish(site, flag) : 0;
	rcu_read_unlock();
	return id;
}

static u32 register_access(const struct ksan_access_info *info, unsigned int type)
{
	struct ksan_site *base = new_site(info->flag, info->pc, type & KSAN_ACCESS_WRITE ?
					  KSAN_SAMPLE_EVERY_TURN : KSAN_SAMPLE_NORMAL);
	struct ksan_access_site *site;
	struct ksan_site_stats *stats;

	if (!base)
		return 0;

	if (info->name)
		WRITE_ONCE(info->flag->name, ksan_intern_name(info->name));
	base->gate = ksan_gate_get(info->gate_flag);
	base->group = type >> KSAN_GROUP_SHIFT ?: base->group;

	site = container_of(base, struct ksan_access_site, base);
	site->watch_id = 0;
	site->attempts = (struct ksan_stall_attempts) { .due = jiffies };
	site->type = type & KSAN_ACCESS_MASK;
	site->debugreg_stalls = 0;
	site->saw_change = false;
	site->near_missed = false;

	stats = ksan_site_stats_of(base->id);
	stats->pc = info->scoped ? 0 : info->pc;
	stats->name = READ_ONCE(info->flag->name);
	ksan_replay_match(base);

	base = ksan_site_by_id(ksan_site_publish(base, info->flag));
	if (!base)
		return 0;

	ksan_group_add(base->group, base->id);
	return base->id;
}

u32 ksan_register_access(const struct ksan_access_info *info, unsigned int type)
{
	u32 id;

	rcu_read_lock();
	id = register_access(info, type);
	rcu_read_unlock();
	return id;
}

void ksan_sampling_forget(const struct module *mod)
{
	/* Other CPUs may be about to publish sites of the module. */
	synchronize_rcu();
	ksan_sites_free(mod);
	ksan_gates_free(mod);
	/* Other CPUs may be about to set those flags. */
	synchronize_rcu();
}

int ksan_sampling_init(void)
{
	return ksan_site_init() ?: ksan_site_stats_init() ?: ksan_group_init() ?: ksan_replay_init();
}

void ksan_sampling_exit(void)
{
	ksan_replay_exit();
	ksan_sampler_exit();
}
