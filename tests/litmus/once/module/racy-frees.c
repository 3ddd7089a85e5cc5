// SPDX-License-Identifier: GPL-2.0
/*
 * Frees that race with an access, or precede it. What may come after the free is
 * only ever a read, which harms nothing. The sizes are ones that an idle kernel
 * does not allocate, since memory that is reused starts afresh.
 */

#include <linux/device.h>
#include <linux/gfp.h>
#include <linux/mm.h>
#include <linux/rcupdate.h>
#include <linux/vmalloc.h>
#include <linux/workqueue.h>

#include "device.h"
#include "once.h"

struct buffer {
	char header[40];
	int length;
	char bytes[5956];
};

static struct buffer *from_kmalloc;

static void get_from_kmalloc(void)
{
	from_kmalloc = kzalloc(sizeof(*from_kmalloc), GFP_SURE);
}

static void read_kmalloc(void)
{
	load(from_kmalloc->length);			/* races: read 4 */
}

static void call_kfree(void)
{
	kfree(from_kmalloc);				/* races: write 6000 */
	step();
}

FREED(kfree, read_kmalloc, call_kfree, .order = EITHER_ORDER, .setup = get_from_kmalloc);

static struct buffer *from_kvmalloc;

static void get_from_kvmalloc(void)
{
	from_kvmalloc = kvzalloc(sizeof(*from_kvmalloc), GFP_SURE);
}

static void read_kvmalloc(void)
{
	load(from_kvmalloc->length);			/* races: read 4 */
}

static void call_kvfree(void)
{
	kvfree(from_kvmalloc);				/* races: write 6000 */
	step();
}

/* The memory may be from vmalloc(). */
FREED(kvfree, read_kvmalloc, call_kvfree, .order = IN_TURN, .setup = get_from_kvmalloc);

static struct buffer *from_vmalloc;

static void get_from_vmalloc(void)
{
	from_vmalloc = __vmalloc(sizeof(*from_vmalloc), GFP_SURE);
}

static void write_vmalloc(void)
{
	store(from_vmalloc->length);			/* races: write 4 */
}

static void call_vfree(void)
{
	vfree(from_vmalloc);				/* races: write 6000 */
	step();
}

/* The other order would fault. */
FREED(vfree, write_vmalloc, call_vfree, .order = IN_TURN, .setup = get_from_vmalloc);

static struct kmem_cache *buffer_cache;
static struct buffer *from_cache;

static void get_from_cache(void)
{
	buffer_cache = KMEM_CACHE(buffer, SLAB_PANIC);
	from_cache = kmem_cache_zalloc(buffer_cache, GFP_SURE);
}

static void destroy_cache(void)
{
	kmem_cache_destroy(buffer_cache);
}

static void read_cache(void)
{
	load(from_cache->length);			/* races: read 4 */
}

static void call_kmem_cache_free(void)
{
	kmem_cache_free(buffer_cache, from_cache);	/* races: write 6000 */
	step();
}

FREED(kmem_cache_free, read_cache, call_kmem_cache_free, .order = EITHER_ORDER,
	.setup = get_from_cache, .teardown = destroy_cache);

static struct buffer *from_pages;

static void get_from_pages(void)
{
	from_pages = (void *)__get_free_pages(GFP_SURE, 1);
}

/* This side waits, since the code that it returns to might drop a reference to the pages. */
static void read_pages(void)
{
	load(from_pages->length);			/* races: read 4 */
	await(2);
}

static void call_free_pages(void)
{
	free_pages((unsigned long)from_pages, 1);	/* races: write 8192 */
	step();
}

FREED(free_pages, read_pages, call_free_pages, .order = EITHER_ORDER, .setup = get_from_pages);

static struct buffer *from_devm;

static void get_from_devm(void)
{
	from_devm = devm_kzalloc(fake_device, sizeof(*from_devm), GFP_SURE);
}

static void read_devm(void)
{
	load(from_devm->length);			/* races: read 4 */
}

static void call_devm_kfree(void)
{
	devm_kfree(fake_device, from_devm);		/* races: write 6000 */
	step();
}

FREED(devm_kfree, read_devm, call_devm_kfree, .order = EITHER_ORDER, .setup = get_from_devm);

static struct buffer *on_error_path;

static void free_on_error(void)
{
	on_error_path = kzalloc(sizeof(*on_error_path), GFP_SURE);
	kfree(on_error_path);				/* races: write 6000 */
	step();
	load(on_error_path->length);			/* races: read 4 */
}

FREED(use_after_own_kfree, free_on_error, nobody);

static struct buffer *for_work;

static void drain(struct work_struct *work)
{
	step();
	await(2);
	load(for_work->length);				/* races: read 4 */
}
static DECLARE_WORK(drain_work, drain);

static void free_without_cancel(void)
{
	for_work = kzalloc(sizeof(*for_work), GFP_SURE);
	schedule_work(&drain_work);
	await(1);
	kfree(for_work);				/* races: write 6000 */
	step();
	flush_work(&drain_work);
}

FREED(kfree_under_running_work, free_without_cancel, nobody, .steps = 3);

static struct buffer __rcu *hasty_slot;

static void fill_hasty_slot(void)
{
	rcu_assign_pointer(hasty_slot, kzalloc(sizeof(struct buffer), GFP_SURE));
}

static void read_in_section(void)
{
	rcu_read_lock();
	load(rcu_dereference(hasty_slot)->length);	/* races: read 4 */
	rcu_read_unlock();
}

static void free_without_grace_period(void)
{
	struct buffer *old = rcu_replace_pointer(hasty_slot, NULL, true);

	kfree(old);					/* races: write 6000 */
	step();
}

FREED(missing_synchronize_rcu, read_in_section, free_without_grace_period, .order = IN_TURN,
	.setup = fill_hasty_slot);

static struct buffer __rcu *patient_slot;

static void fill_patient_slot(void)
{
	rcu_assign_pointer(patient_slot, kzalloc(sizeof(struct buffer), GFP_SURE));
}

static void read_after_section(void)
{
	struct buffer *buffer;

	rcu_read_lock();
	buffer = rcu_dereference(patient_slot);
	rcu_read_unlock();
	step();
	await(2);
	load(buffer->length);				/* races: read 4 */
}

static void free_after_grace_period(void)
{
	struct buffer *old = rcu_replace_pointer(patient_slot, NULL, true);

	synchronize_rcu_expedited();
	kfree(old);					/* races: write 6000 */
	step();
}

FREED(after_rcu_read_unlock, read_after_section, free_after_grace_period, .order = IN_TURN,
	.steps = 3, .setup = fill_patient_slot);
