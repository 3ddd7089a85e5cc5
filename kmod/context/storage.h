/* SPDX-License-Identifier: GPL-2.0 */
/* What kind of memory an address is in. All but init is safe in any context. */
#ifndef _KSAN_CONTEXT_STORAGE_H
#define _KSAN_CONTEXT_STORAGE_H

#include <linux/types.h>

/**
 * ksan_is_static() - test for a static variable
 * @address: any address
 *
 * Return: whether it is in the kernel's image, or where modules are loaded.
 */
bool ksan_is_static(unsigned long address);

/**
 * ksan_may_be_mapped_elsewhere() - test for memory that may be written with no hook
 * @address: a kernel address
 *
 * Pages and vmalloc() memory can have a second mapping, in the kernel, a process or a device.
 *
 * Return: false for a static variable, a slab object and a task's stack.
 */
bool ksan_may_be_mapped_elsewhere(const void *address);

/**
 * ksan_kmalloc_size() - measure an object, without telling the allocator
 * @address: what kfree() is being given
 *
 * ksize() makes the object's slack part of it, so that SLUB's debugging and KASAN would
 * miss an overflow into that.
 *
 * Return: its size with the slack, or 0 if it is no object.
 */
size_t ksan_kmalloc_size(const void *address);

/**
 * ksan_own_cache_of() - find the slab cache that was created for an object
 * @address: in the object
 *
 * Return: the cache, or NULL if the memory is from kmalloc() or from no slab.
 */
const struct kmem_cache *ksan_own_cache_of(const void *address);

/* The cache that holds each struct kmem_cache. */
extern const struct kmem_cache *ksan_cache_of_caches;

int ksan_storage_init(void);

#endif
