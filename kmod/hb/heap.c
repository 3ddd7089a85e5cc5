// SPDX-License-Identifier: GPL-2.0

#include <linux/device.h>
#include <linux/mm.h>
#include <linux/slab.h>

#include "arch/arch.h"
#include "base/params.h"
#include "base/stats.h"
#include "context/current.h"
#include "context/object.h"
#include "hb/floor.h"
#include "hb/heap.h"
#include "hb/unordered.h"
#include "lib/address_set.h"

/* What devres puts before a managed object, in the same allocation. */
static unsigned long devm_header __read_mostly;

static struct ksan_address_set checked_caches __read_mostly;

void ksan_cache_set_checked(const void *cache, bool checked)
{
	if (!ksan_address_set_assign(&checked_caches, cache, checked))
		ksan_count(dropped_sync_objects);
}

void ksan_caches_forget_all(void)
{
	struct ksan_address_bucket *bucket;
	const void **cache;

	ksan_for_each_set(bucket, &checked_caches.table)
		ksan_for_each_way(cache, bucket)
			WRITE_ONCE(*cache, NULL);
}

bool ksan_cache_may_be_typesafe(const struct kmem_cache *cache)
{
	return cache && !ksan_address_set_has(&checked_caches, cache);
}

static void add(const struct ksan_call *call, unsigned long base, unsigned long size,
		unsigned long header, const struct kmem_cache *cache)
{
	struct ksan_object object = { .key = base - header, .base = base, .size = size };
	struct ksan_site *site;

	if (!ksan_arch_is_kernel_range(base, size) || IS_ERR_VALUE(base))
		return;

	object.allocated = ksan_call_stack(call, &site);
	if (!object.allocated.callers) {
		ksan_object_forget(object.key);
		return;
	}

	object.site_stacks = READ_ONCE(site->stacks);
	object.typesafe = ksan_cache_may_be_typesafe(cache);
	if (is_vmalloc_addr((void *)base))
		object.page = vmalloc_to_page((void *)base);
	ksan_object_add(&object);
}

/* Some calls deal in struct page, and some in addresses. */
static unsigned long pages_address(const void *pages)
{
	return (unsigned long)(!pages || virt_addr_valid(pages) ? pages : page_address(pages));
}

void ksan_heap_allocated(const struct ksan_call *call, enum ksan_effect effect)
{
	const unsigned long address = (unsigned long)call->object;
	struct kmem_cache *cache = (struct kmem_cache *)call->detail;

	switch (effect) {
	case KSAN_ALLOC_CACHED:
		return add(call, address, kmem_cache_size(cache), 0, cache);
	case KSAN_ALLOC_PAGES:
		return add(call, pages_address(call->object), PAGE_SIZE << call->detail, 0, NULL);
	default:
		return add(call, address, call->detail, effect == KSAN_ALLOC_DEVM ? devm_header : 0,
			   NULL);
	}
}

/* Returns false if the object is not being followed, or may rightly be read after its free. */
static bool note_free(struct ksan_event *event, unsigned long key, unsigned long limit,
		      u32 site)
{
	struct ksan_object object;

	if (!ksan_object_free(key, site, &object) || object.typesafe)
		return false;

	event->access = (struct ksan_access) {
		object.base, min(object.size, limit), KSAN_ACCESS_WRITE | KSAN_ACCESS_FREE, site
	};
	return true;
}

/*
 * Freeing pages only drops a reference. Dropping the last one acquires from whatever dropped
 * the others, which may have been uninstrumented code on any CPU.
 */
static bool drops_last_reference(unsigned long address, struct ksan_context *context)
{
	if (page_count(virt_to_page((void *)address)) != 1) {
		ksan_object_forget(address);
		return false;
	}

	ksan_floor_after_all_cpus(context);
	return true;
}

/* A kmalloc() that is too large for a slab has pages of its own, and others may hold those. */
static bool is_counted(const void *address)
{
	return virt_addr_valid(address) && !PageSlab(virt_to_head_page(address)) &&
	       page_count(virt_to_page(address));
}

bool ksan_heap_note_free(const struct ksan_call *call, enum ksan_effect effect,
			 struct ksan_event *event)
{
	unsigned long key = (unsigned long)call->object, limit = ULONG_MAX;

	if (!call->context)
		return false;

	if (effect == KSAN_FREE_DEVM) {
		key -= devm_header;
	} else if (effect == KSAN_FREE_PAGES) {
		/* The pages may have been split since they were allocated. */
		key = pages_address(call->object);
		limit = PAGE_SIZE << call->detail;
		if (!key || !drops_last_reference(key, call->context))
			return false;
	} else if (is_counted(call->object) && !drops_last_reference(key, call->context)) {
		return false;
	}

	*event = (struct ksan_event) { .pc = call->pc, .context = call->context };
	return ksan_page_is_tracked(key) && rcu_is_watching() &&
	       note_free(event, key, limit, ksan_site_id_of_pc(call->pc));
}

void ksan_heap_check_free(struct ksan_event *event)
{
	struct ksan_stack stack = ksan_stack_save(event->pc, event->context->scratch, true);

	ksan_unordered_visit(event, &stack);
}

/* Uninstrumented code keeps no floor, so its free cannot be compared with past accesses. */
void ksan_heap_slab_freeing(const void *address, unsigned long pc)
{
	struct ksan_event event = { .pc = pc };
	struct ksan_stack stack;

	if (is_counted(address) && page_count(virt_to_page(address)) > 1)
		return ksan_object_forget((unsigned long)address);
	if (!note_free(&event, (unsigned long)address, ULONG_MAX, ksan_site_id_of_pc(pc)) ||
	    !READ_ONCE(ksan_enabled) || !ksan_stack_has_room())
		return;

	event.context = ksan_context();
	if (!event.context || event.context->busy)
		return;

	ksan_context_enter(event.context, NULL);
	stack = ksan_stack_save(pc, event.context->scratch, true);
	ksan_unordered_record(&event, &stack);
	ksan_cpu_may_release();
	ksan_context_leave(event.context);
}

static void release_nothing(struct device *device, void *resource)
{
}

/* An allocation of over a page is page-aligned, so a resource's offset is the header's size. */
int ksan_heap_init(void)
{
	void *resource = devres_alloc(release_nothing, PAGE_SIZE, GFP_KERNEL);

	if (!resource)
		return -ENOMEM;

	devm_header = offset_in_page(resource);
	devres_free(resource);
	return ksan_address_set_init(&checked_caches);
}
