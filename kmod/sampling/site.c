// SPDX-License-Identifier: GPL-2.0
/* A free slot may still be in the sampler's wheel, which does its next user no harm. */

#include "base/stats.h"
#include "lib/id_pool.h"
#include "sampling/site.h"

static_assert(sizeof(struct ksan_access_site) <= 64);

struct ksan_access_site *ksan_sites __read_mostly;
unsigned int ksan_site_mask __read_mostly;
static struct ksan_id_pool ids;

struct ksan_site *ksan_site_alloc(void)
{
	u32 id = ksan_id_take(&ids);
	struct ksan_site *site = &ksan_sites[id & ksan_site_mask].base;

	if (!id)
		return NULL;

	WRITE_ONCE(site->id, id);
	ksan_count(sites);
	return site;
}

static void free_site(struct ksan_site *site)
{
	u32 id = site->id;

	RCU_INIT_POINTER(site->flag, NULL);
	WRITE_ONCE(site->id, 0);
	ksan_id_put(&ids, id);
	ksan_add(sites, -1);
}

u32 ksan_site_publish(struct ksan_site *site, struct ksan_site_flag *flag)
{
	u32 id;

	rcu_assign_pointer(site->flag, flag);
	id = ksan_site_flag_bind(flag, site->id);
	if (id != site->id)
		free_site(site);
	return id;
}

void ksan_sites_visit(void (*visit)(struct ksan_site *site))
{
	unsigned int i;

	for (i = 0; i <= ksan_site_mask; i++) {
		if (rcu_access_pointer(ksan_sites[i].base.flag))
			visit(&ksan_sites[i].base);
		cond_resched();
	}
}

void ksan_sites_free(const struct module *mod)
{
	unsigned int i;

	for (i = 0; i <= ksan_site_mask; i++)
		if (within_module((unsigned long)rcu_access_pointer(ksan_sites[i].base.flag), mod))
			free_site(&ksan_sites[i].base);
}

int ksan_site_init(void)
{
	ksan_sites = ksan_memory_table(16, sizeof(*ksan_sites), &ksan_site_mask);
	return ksan_sites ? ksan_id_pool_init(&ids, ksan_site_mask) : -ENOMEM;
}
