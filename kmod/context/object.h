/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The heap objects that instrumented code has allocated. The table is lossy, and all but
 * init is safe in any context.
 */
#ifndef _KSAN_CONTEXT_OBJECT_H
#define _KSAN_CONTEXT_OBJECT_H

#include <linux/hash.h>
#include <linux/mm_types.h>

#include "context/stack.h"

/**
 * struct ksan_object - one heap object
 * @key: the address that the allocator knows it by
 * @base: the address that its user was given, which devm puts after a header
 * @size: 0 if this is no object
 * @allocated: where it was allocated
 * @page: its first page, if it is from vmalloc()
 * @freed_by: the ID of the site that freed it, or 0 while it lives
 * @site_stacks: how many stacks its site had saved. The hottest site's is evicted first.
 * @typesafe: its cache may be SLAB_TYPESAFE_BY_RCU, so it may be read after its free
 */
struct ksan_object {
	unsigned long key;
	unsigned long base;
	unsigned long size;
	struct ksan_stack allocated;
	const struct page *page;
	u32 freed_by;
	u16 site_stacks;
	bool typesafe;
};

#define KSAN_PAGE_COUNT_BITS 15

extern atomic_t *ksan_page_counts;

/**
 * ksan_page_count() - get a page's count of the live objects and known locks that it may hold
 * @address: in the page. Pages share counts, by a hash.
 *
 * Return: the count, which is what lets most frees in the kernel pass ksan at once.
 */
static inline atomic_t *ksan_page_count(unsigned long address)
{
	return &ksan_page_counts[hash_long(address >> PAGE_SHIFT, KSAN_PAGE_COUNT_BITS)];
}

/**
 * ksan_page_is_tracked() - test whether a free in a page needs a closer look
 * @address: in the page
 *
 * Return: false if the page surely has no live object and no known lock.
 */
static inline bool ksan_page_is_tracked(unsigned long address)
{
	return atomic_read(ksan_page_count(address));
}

/**
 * ksan_object_add() - add an object, in place of any that has its key
 * @object: the object
 */
void ksan_object_add(const struct ksan_object *object);

/**
 * ksan_object_free() - mark a live object as freed
 * @key: its key
 * @site: the ID of the site that frees it
 * @copy: gets the object
 *
 * Return: false if there is no such object.
 */
bool ksan_object_free(unsigned long key, u32 site, struct ksan_object *copy);

/**
 * ksan_object_forget() - remove an object, live or freed
 * @key: its key
 */
void ksan_object_forget(unsigned long key);

/**
 * ksan_object_forget_around() - remove the live object that holds an address
 * @address: in the page where the object starts
 */
void ksan_object_forget_around(unsigned long address);

/**
 * ksan_objects_forget_page() - remove the live objects that start in a page
 * @page: its address
 *
 * Freed objects may stay, since they serve only to describe a report's data.
 */
void ksan_objects_forget_page(unsigned long page);

/**
 * ksan_objects_forget_all() - empty the table, while nobody else is adding to it
 */
void ksan_objects_forget_all(void);

/**
 * ksan_object_find() - find the object around an address
 * @address: in the first 2 MiB of the object
 * @freed_by: the ID of the site that freed it, or 0 for a live object
 * @copy: gets the object, or else a size of 0
 *
 * Return: whether it was found.
 */
bool ksan_object_find(unsigned long address, u32 freed_by, struct ksan_object *copy);

int ksan_object_init(void);

#endif
