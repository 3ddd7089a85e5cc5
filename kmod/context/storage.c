// SPDX-License-Identifier: GPL-2.0

#include <linux/mm.h>
#include <linux/sched/task_stack.h>
#include <linux/slab.h>

#include "arch/arch.h"
#include "context/image.h"
#include "context/storage.h"

/* Which word of a slab's struct page points to its cache. Only mm/ has the type. */
static unsigned int cache_word __ro_after_init;

const struct kmem_cache *ksan_cache_of_caches __ro_after_init;

static struct kmem_cache *cache_of(const struct page *slab)
{
	return ((struct kmem_cache *const *)slab)[cache_word];
}

bool ksan_is_static(unsigned long address)
{
	return ksan_arch_is_module_address((const void *)address) ||
	       ksan_in_range(&ksan_kernel_image.range, address);
}

/* A page that was once a stack keeps its mark, so only one that is mapped as a stack counts. */
static bool is_on_a_stack(const void *address)
{
	return object_is_on_stack(address) ||
	       (is_vmalloc_addr(address) && ksan_arch_is_on_task_stack((unsigned long)address));
}

bool ksan_may_be_mapped_elsewhere(const void *address)
{
	return !ksan_is_static((unsigned long)address) &&
	       !(virt_addr_valid(address) && PageSlab(virt_to_head_page(address))) &&
	       !is_on_a_stack(address);
}

size_t ksan_kmalloc_size(const void *address)
{
	struct page *page;

	if (!virt_addr_valid(address))
		return 0;

	page = virt_to_head_page(address);
	return PageSlab(page) ? kmem_cache_size(cache_of(page)) : page_size(page);
}

static bool is_kmalloc_cache(const struct kmem_cache *cache)
{
	struct kmem_cache *const *caches = (const void *)kmalloc_caches;
	unsigned int i;

	for (i = 0; cache && i < sizeof(kmalloc_caches) / sizeof(void *); i++)
		if (caches[i] == cache)
			return true;
	return false;
}

const struct kmem_cache *ksan_own_cache_of(const void *address)
{
	const struct kmem_cache *cache;

	if (!virt_addr_valid(address) || !PageSlab(virt_to_head_page(address)))
		return NULL;

	cache = cache_of(virt_to_head_page(address));
	return is_kmalloc_cache(cache) ? NULL : cache;
}

int ksan_storage_init(void)
{
	const unsigned int words = sizeof(struct page) / sizeof(long);
	long *object = kmalloc(sizeof(*object), GFP_KERNEL);

	if (!object)
		return -ENOMEM;

	while (cache_word < words && !is_kmalloc_cache(cache_of(virt_to_head_page(object))))
		cache_word++;
	if (cache_word < words)
		ksan_cache_of_caches = cache_of(virt_to_head_page(cache_of(virt_to_head_page(object))));
	kfree(object);
	return WARN_ON(cache_word == words) ? -EOPNOTSUPP : 0;
}
