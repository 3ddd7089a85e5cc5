// SPDX-License-Identifier: GPL-2.0
/* The table of sites. */

#include <linux/hash.h>

#include "sampling/group.h"
#include "sampling/replay.h"
#include "sampling/sampler.h"
#include "abi/abi.h"
#include "base/memory.h"
#include "context/image.h"
#include "lib/intern.h"
#include "base/stats.h"

static_assert(sizeof(struct ksan_switch) == KSAN_SITE_FLAG_BYTES);
static_assert(sizeof(struct ksan_site) <= 64);

static struct ksan_site *sites __read_mostly;
static unsigned int site_mask __read_mostly;
static atomic_t last_id;
static atomic_t nr_sites;

struct ksan_site *ksan_site_by_id(u32 id)
{
	struct ksan_site *site = &sites[id & site_mask];

	return id && READ_ONCE(site->id) == id ? site : NULL;
}

/* A module's code can run after the module has been forgotten, to free its parameters. */
static bool is_in_watched_image(unsigned long pc)
{
	const struct ksan_image *image;
	bool watched;

	rcu_read_lock();
	image = ksan_image_at(pc, ksan_image_era());
	watched = image && image->watched;
	rcu_read_unlock();
	return watched;
}

/* An ID's low bits are its slot. The top bit is left for ksan_site_id_of_pc(). */
static struct ksan_site *take_slot(void)
{
	if (!atomic_add_unless(&nr_sites, 1, site_mask / 8 * 7))
		return NULL;

	for (;;) {
		u32 id = atomic_inc_return(&last_id) & S32_MAX;
		struct ksan_site *site = &sites[id & site_mask];

		if (id && !READ_ONCE(site->id) && !cmpxchg(&site->id, 0, id)) {
			ksan_count(sites);
			return site;
		}
	}
}

/* It may still be on the wheel, where it does no harm to its next user. */
static void free_slot(struct ksan_site *site)
{
	RCU_INIT_POINTER(site->power, NULL);
	/* Pairs with take_slot(). */
	smp_store_release(&site->id, 0);
	atomic_dec(&nr_sites);
	ksan_add(sites, -1);
}

/* Gives @power the ID of @site, which is ready for use. Returns the site that it has then. */
static struct ksan_site *publish(struct ksan_site *site, struct ksan_switch *power)
{
	u32 winner;

	rcu_assign_pointer(site->power, power);
	winner = cmpxchg(&power->id, 0, site->id);
	if (!winner)
		return site;

	free_slot(site);
	return &sites[winner & site_mask];
}

/* A gate with no ID stays open. */
static u32 gate_id(struct ksan_switch *power)
{
	/* Pairs with publish(). */
	u32 id = power ? smp_load_acquire(&power->id) : 0;
	struct ksan_site *gate = power && !id ? take_slot() : NULL;

	if (!gate)
		return id;

	gate->role = KSAN_ROLE_GATE;
	gate->gate = 0;
	*ksan_facts_of(gate->id) = (struct ksan_facts) {};
	atomic_set(&gate->sleepers, 0);
	ksan_sampler_start(gate);
	return publish(gate, power)->id;
}

static noinline struct ksan_site *add_site(const struct ksan_place *place, unsigned int type)
{
	struct ksan_site *site = is_in_watched_image(place->pc) ? take_slot() : NULL;

	if (!site) {
		WRITE_ONCE(place->power->off, true);
		ksan_count(dropped_sites);
		return NULL;
	}

	if (place->name)
		WRITE_ONCE(place->power->name, ksan_store_name(place->name));
	site->role = place->role;
	site->gate = gate_id(place->gate);
	site->group = type >> KSAN_GROUP_SHIFT ?: hash_32(site->id, 32);
	site->type = type & KSAN_ACCESS_MASK;
	site->tries = (struct ksan_tries) { .due = jiffies };
	site->trails = 0;
	site->traps = 0;
	site->changed = false;
	site->suspect = false;
	ksan_sampler_start(site);
	*ksan_facts_of(site->id) = (struct ksan_facts) {
		.pc = place->role == KSAN_ROLE_ACCESS ? place->pc : 0,
		.era = ksan_image_era(),
		.name = READ_ONCE(place->power->name),
	};
	ksan_replay_match(site);

	site = publish(site, place->power);
	ksan_group_add(site->group, site->id);
	return site;
}

struct ksan_site *ksan_site_get(const struct ksan_place *place, unsigned int type)
{
	/* Pairs with publish(). */
	u32 id = smp_load_acquire(&place->power->id);

	return likely(id) ? ksan_site_by_id(id) : add_site(place, type);
}

void ksan_sites_visit(void (*visit)(struct ksan_site *site))
{
	unsigned int i;

	for (i = 0; i <= site_mask; i++) {
		if (rcu_access_pointer(sites[i].power))
			visit(&sites[i]);
		cond_resched();
	}
}

void ksan_sites_forget(const struct module *mod)
{
	unsigned int i;

	for (i = 0; i <= site_mask; i++)
		if (within_module((unsigned long)rcu_access_pointer(sites[i].power), mod))
			free_slot(&sites[i]);

	/* Others may be about to set those switches. */
	synchronize_rcu();
}

int ksan_site_init(void)
{
	sites = ksan_memory_table(16, sizeof(*sites), &site_mask);
	return sites ? ksan_facts_init(site_mask) : -ENOMEM;
}
