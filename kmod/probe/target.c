// SPDX-License-Identifier: GPL-2.0

#include <linux/sizes.h>
#include <linux/slab.h>

#include "arch/trap.h"
#include "base/params.h"
#include "base/stats.h"
#include "context/image.h"
#include "probe/rotation.h"
#include "probe/target.h"
#include "watchpoint/debugreg.h"
#include "watchpoint/insn_table.h"

struct target {
	struct list_head node;
	const struct module *module;	/* NULL for the kernel */
	struct ksan_list_header *list;
	struct ksan_insn_table insns;
	struct ksan_site_set sites;
};

static LIST_HEAD(targets);
static DEFINE_MUTEX(targets_mutex);

static size_t memory_limit(void)
{
	return (size_t)ksan_params.probe_mb * SZ_1M;
}

ssize_t ksan_list_size(const struct ksan_list_header *header)
{
	size_t size = sizeof(*header) + header->nr_sites * sizeof(struct ksan_list_site) +
		      header->nr_accesses * sizeof(u32) +
		      header->nr_annotations * sizeof(struct ksan_list_annotation);

	if (header->magic != KSAN_LIST_MAGIC || header->reserved ||
	    header->build_id_size > sizeof(header->build_id) ||
	    !memchr(header->module, 0, sizeof(header->module)))
		return -EINVAL;
	return size > memory_limit() ? -E2BIG : size;
}

static bool is_valid_site(const struct ksan_list_site *site, unsigned long text_size)
{
	return ksan_arch_site_is_valid(site) && (unsigned long)site->offset + site->length <= text_size &&
	       is_power_of_2(site->size) && site->size <= 8;
}

static bool is_valid(const struct target *target)
{
	const struct ksan_insn_table *insns = &target->insns;
	unsigned int i;

	for (i = 0; i < target->sites.count; i++)
		if (!is_valid_site(&target->sites.sites[i], insns->text.size))
			return false;
	for (i = 1; i < insns->nr_accesses; i++)
		if (KSAN_LIST_END(insns->accesses[i - 1]) > KSAN_LIST_END(insns->accesses[i]))
			return false;
	for (i = 0; i < insns->nr_annotations; i++)
		if (insns->annotations[i].start > insns->annotations[i].end ||
		    (i && insns->annotations[i - 1].end > insns->annotations[i].start))
			return false;
	return true;
}

static int place(struct target *target)
{
	const struct ksan_list_header *list = target->list;
	const struct ksan_image *image;
	int err = 0;

	rcu_read_lock();
	image = ksan_image_named(list->module);
	if (!image) {
		err = -ENOENT;
	} else if (image->build_id_size != list->build_id_size ||
		   memcmp(image->build_id, list->build_id, list->build_id_size)) {
		err = -ESTALE;
	} else if (image->instrumented) {
		err = -EEXIST;
	} else {
		target->module = image->module;
		target->insns.text.base = image->range.base;
		target->insns.text.size = min_t(size_t, image->range.size, KSAN_LIST_MAX_TEXT);
		target->sites.text = image->range.base;
	}
	rcu_read_unlock();
	return err;
}

static struct target *find(const struct module *mod)
{
	struct target *target;

	lockdep_assert_held(&targets_mutex);

	list_for_each_entry(target, &targets, node)
		if (target->module == mod)
			return target;
	return NULL;
}

static void account(const struct target *target, long sign)
{
	ksan_add(memory_probe_bytes, sign * ksan_list_size(target->list));
	ksan_add(probe_sites, sign * target->sites.count);
}

static void remove(struct target *target)
{
	if (!target)
		return;

	ksan_rotation_remove(&target->sites);
	ksan_insn_table_remove(&target->insns);
	if (target->sites.count)
		ksan_debugreg_put();
	account(target, -1);
	list_del(&target->node);
	kvfree(target->list);
	kfree(target);
}

static int add(struct target *target)
{
	struct target *old;
	int err = place(target);

	if (err)
		return err;
	if (!is_valid(target))
		return -EINVAL;

	old = find(target->module);
	if (ksan_stat(memory_probe_bytes) + ksan_list_size(target->list) -
	    (old ? ksan_list_size(old->list) : 0) > memory_limit())
		return -E2BIG;

	err = target->sites.count ? ksan_debugreg_get() : 0;
	if (err)
		return err;

	remove(old);
	list_add(&target->node, &targets);
	account(target, 1);
	ksan_insn_table_add(&target->insns);
	ksan_rotation_add(&target->sites);
	return 0;
}

int ksan_target_add(struct ksan_list_header *list)
{
	struct target *target;
	int err;

	if (!IS_ENABLED(CONFIG_KPROBES))
		return -EOPNOTSUPP;

	target = kzalloc(sizeof(*target), GFP_KERNEL);
	if (!target)
		return -ENOMEM;

	target->list = list;
	target->sites.sites = (const struct ksan_list_site *)(list + 1);
	target->sites.count = list->nr_sites;
	target->insns.accesses = (const u32 *)(target->sites.sites + list->nr_sites);
	target->insns.nr_accesses = list->nr_accesses;
	target->insns.annotations = (const void *)(target->insns.accesses + list->nr_accesses);
	target->insns.nr_annotations = list->nr_annotations;

	mutex_lock(&targets_mutex);
	err = add(target);
	mutex_unlock(&targets_mutex);
	if (err)
		kfree(target);
	return err;
}

void ksan_target_remove(const struct module *mod)
{
	mutex_lock(&targets_mutex);
	remove(find(mod));
	mutex_unlock(&targets_mutex);
}

void ksan_targets_remove_all(void)
{
	mutex_lock(&targets_mutex);
	while (!list_empty(&targets))
		remove(list_first_entry(&targets, struct target, node));
	mutex_unlock(&targets_mutex);
}
