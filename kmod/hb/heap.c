// SPDX-License-Identifier: GPL-2.0
/*
 * Objects that watched code allocates. Freeing one counts as a write to all of
 * it, which races with the accesses before it and is broken by those after it.
 */

#include <linux/device.h>
#include <linux/mm.h>
#include <linux/slab.h>

#include "arch/arch.h"
#include "locking/graph.h"
#include "locking/events.h"
#include "hb/heap.h"
#include "hb/floor.h"
#include "hb/primitives.h"
#include "hb/sync.h"
#include "hb/unordered.h"
#include "base/params.h"
#include "context/object.h"

/* What devres puts before a managed object, in the same allocation. */
static unsigned long devm_header __read_mostly;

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

	object.heat = READ_ONCE(site->trails);
	object.typesafe = cache && !ksan_sync_is_vouched(cache);
	if (is_vmalloc_addr((void *)base))
		object.page = vmalloc_to_page((void *)base);
	ksan_object_add(&object);
}

void ksan_alloc(const struct ksan_call *call)
{
	add(call, (unsigned long)call->object, call->detail, 0, NULL);
}

void ksan_alloc_devm(const struct ksan_call *call)
{
	add(call, (unsigned long)call->object, call->detail, devm_header, NULL);
}

void ksan_alloc_cached(const struct ksan_call *call)
{
	struct kmem_cache *cache = (struct kmem_cache *)call->detail;

	add(call, (unsigned long)call->object, kmem_cache_size(cache), 0, cache);
}

/* Some calls deal in struct page, and some in addresses. */
static unsigned long pages_address(const void *pages)
{
	return (unsigned long)(!pages || virt_addr_valid(pages) ? pages : page_address(pages));
}

void ksan_alloc_pages(const struct ksan_call *call)
{
	add(call, pages_address(call->object), PAGE_SIZE << call->detail, 0, NULL);
}

/* False if nothing is known of the object, or it may rightly be read when freed. */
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

static void free_key(const struct ksan_call *call, unsigned long key, unsigned long limit)
{
	struct ksan_event event = { .pc = call->pc, .context = call->context };
	struct ksan_stack stack;

	if (!ksan_objects_near(key) || !call->context || !rcu_is_watching() ||
	    !note_free(&event, key, limit, ksan_site_id_of_pc(call->pc)))
		return;

	/* No tracepoint tells of these addresses. */
	if (is_vmalloc_addr((void *)key))
		ksan_locks_freeing(key, event.access.size, call->pc, call->context);

	stack = ksan_stack_save(call->pc, call->context->scratch, true);
	ksan_unordered_visit(&event, &stack);
}

void ksan_free(const struct ksan_call *call)
{
	free_key(call, (unsigned long)call->object, ULONG_MAX);
}

void ksan_free_devm(const struct ksan_call *call)
{
	free_key(call, (unsigned long)call->object - devm_header, ULONG_MAX);
}

/*
 * This drops a reference, and the pages may have been split. If it is the last,
 * it learns of whatever dropped the others, which unseen code may have done.
 */
void ksan_free_pages(const struct ksan_call *call)
{
	unsigned long address = pages_address(call->object);

	if (!address || !call->context)
		return;

	if (page_count(virt_to_page((void *)address)) != 1) {
		ksan_object_forget(address);
		return;
	}

	ksan_order_all_cpus(call->context);
	free_key(call, address, PAGE_SIZE << call->detail);
}

void ksan_disown(const struct ksan_call *call)
{
	unsigned long address = (unsigned long)call->object ?: call->detail;

	ksan_object_forget_around(address);
	/* Its size is not known, and its neighbours can spare their locks. */
	ksan_locks_end(address - PAGE_SIZE, 2 * PAGE_SIZE, NULL, NULL);
}

/* The clock of unseen code is not known, so only later accesses can be judged. */
void ksan_heap_freeing(const void *address, unsigned long pc)
{
	struct ksan_event event = { .pc = pc };
	struct ksan_stack stack;

	if (!note_free(&event, (unsigned long)address, ULONG_MAX, ksan_site_id_of_pc(pc)) ||
	    !READ_ONCE(ksan_enabled))
		return;

	event.context = ksan_context();
	if (!event.context || event.context->busy)
		return;

	ksan_context_enter(event.context, NULL);
	stack = ksan_stack_save(pc, event.context->scratch, true);
	ksan_unordered_record(&event, &stack);
	ksan_order_may_release();
	ksan_context_leave(event.context);
}

void ksan_heap_pages_freeing(const struct page *page, unsigned int order)
{
	unsigned long address = (unsigned long)page_address(page), i;

	for (i = 0; i < 1UL << order; i++, address += PAGE_SIZE)
		if (ksan_objects_near(address)) {
			ksan_objects_forget_page(address);
			ksan_locks_end(address, PAGE_SIZE, NULL, NULL);
		}
}

static void release_nothing(struct device *device, void *resource)
{
}

/* An allocation of over a page starts on one, which shows how long the header is. */
int ksan_heap_init(void)
{
	void *resource = devres_alloc(release_nothing, PAGE_SIZE, GFP_KERNEL);

	if (!resource)
		return -ENOMEM;

	devm_header = offset_in_page(resource);
	devres_free(resource);
	return 0;
}
