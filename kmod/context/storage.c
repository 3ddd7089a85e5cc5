// SPDX-License-Identifier: GPL-2.0

#include <linux/mm.h>
#include <linux/slab.h>

#include "arch/arch.h"
#include "context/image.h"
#include "context/storage.h"

/* Which word of a slab's struct page points to its cache. Only mm/ has the type. */
static unsigned int cache_word __ro_after_init;

static struct kmem_cache *cache_of(const struct page *slab)
{
	return ((struct kmem_cache *const *)slab)[cache_word];
}

bool ksan_is_static(unsigned long address)
{
	return ksan_arch_is_module_address((const void *)address) ||
	       ksan_in_range(&ksan_kernel_image.range, address);
}

bool ksan_may_be_mapped_elsewhere(const void *address)
{
	return !ksan_is_static((unsigned long)address) &&
	       !(virt_addr_valid(address) && PageSlab(virt_to_head_page(address))) &&
	       !ksan_arch_is_on_task_stack((unsigned long)address);
}

size_t ksan_kmalloc_size(const void *address)
{
	struct page *page;

	if (!virt_addr_valid(address))
		return 0;

	page = virt_to_head_page(address);
	return PageSlab(page) ? kmem_cache_size(cache_of(page)) : page_size(page);
}

static void construct(void *object)
{
}

/* The constructor keeps the cache from being merged with another. */
int ksan_storage_init(void)
{
	const unsigned int words = sizeof(struct page) / sizeof(long);
	struct kmem_cache *cache = kmem_cache_create("ksan", sizeof(long), 0, 0, construct);
	void *object = cache ? kmem_cache_alloc(cache, GFP_KERNEL) : NULL;
	int err = -ENOMEM;

	if (object) {
		while (cache_word < words && cache_of(virt_to_head_page(object)) != cache)
			cache_word++;
		err = WARN_ON(cache_word == words) ? -EOPNOTSUPP : 0;
		kmem_cache_free(cache, object);
	}
	kmem_cache_destroy(cache);
	return err;
}
