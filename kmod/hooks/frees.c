// SPDX-License-Identifier: GPL-2.0
/* Where frees come in, whoever makes them. */

#include <linux/mm.h>
#include <linux/slab.h>

#include "base/compat.h"
#include "context/object.h"
#include "context/storage.h"
#include "hb/heap.h"
#include "hb/workqueue.h"
#include "hooks/frees.h"
#include "lib/tracepoint.h"
#include "locking/graph.h"
#include "locking/operations.h"

static void freeing(const void *address, size_t size, unsigned long pc)
{
	ksan_locks_freeing((unsigned long)address, size, pc, NULL);
	ksan_heap_slab_freeing(address, pc);
	ksan_workqueue_forget(address);
}

static void on_kfree(void *data, unsigned long pc, const void *address)
{
	if (ksan_page_is_tracked((unsigned long)address))
		ksan_in_probe(freeing(address, ksan_kmalloc_size(address), pc));
}

static void on_cache_free(void *data, unsigned long pc, const void *address,
			  const struct kmem_cache *cache)
{
	if (cache == ksan_cache_of_caches)
		ksan_cache_set_checked(address, false);
	if (ksan_page_is_tracked((unsigned long)address))
		ksan_in_probe(freeing(address, kmem_cache_size((struct kmem_cache *)cache), pc));
}

static void forget_page(unsigned long address)
{
	ksan_objects_forget_page(address);
	ksan_graph_forget(address, PAGE_SIZE, NULL, NULL);
}

static void on_page_free(void *data, struct page *page, unsigned int order)
{
	unsigned long address = (unsigned long)page_address(page), i;

	for (i = 0; i < 1UL << order; i++, address += PAGE_SIZE)
		if (ksan_page_is_tracked(address))
			ksan_in_probe(forget_page(address));
}

static struct ksan_tracepoint probes[] = {
	{ "kfree", on_kfree },
	{ "kmem_cache_free", on_cache_free },
	{ "mm_page_free", on_page_free },
};

int ksan_frees_attach(void)
{
	return ksan_tracepoints_attach(probes, ARRAY_SIZE(probes));
}

void ksan_frees_detach(void)
{
	ksan_tracepoints_detach(probes, ARRAY_SIZE(probes));
	ksan_workqueues_forget_all();
	ksan_caches_forget_all();
	ksan_graph_forget_all();
	ksan_objects_forget_all();
}
