/* SPDX-License-Identifier: GPL-2.0 */
/* Heap objects that watched code allocated. The table is lossy, and safe in any context. */
#ifndef _KSAN_OBJECT_H
#define _KSAN_OBJECT_H

#include <linux/hash.h>
#include <linux/mm_types.h>

#include "context/stack.h"

struct ksan_object {
	unsigned long key;	/* the address that the allocator knows it by */
	unsigned long base;	/* the one that its user does */
	unsigned long size;	/* 0 if this is no object */
	struct ksan_stack allocated;
	const struct page *page;	/* the first, if it is from vmalloc() */
	u32 freed_by;		/* a site, or 0 while it lives */
	u16 heat;		/* of the allocating site: the hottest is dropped first */
	bool typesafe;		/* it may be read after it is freed */
};

/* Replaces whatever had its key. */
void ksan_object_add(const struct ksan_object *object);

#define KSAN_PAGE_COUNT_BITS 15

/* How many live objects, or locks that ksan follows, a free in each page may end. */
extern atomic_t *ksan_page_counts;

static inline atomic_t *ksan_page_count(unsigned long address)
{
	return &ksan_page_counts[hash_long(address >> PAGE_SHIFT, KSAN_PAGE_COUNT_BITS)];
}

/* Whether there may be a live object in the page of @address. */
static inline bool ksan_objects_near(unsigned long address)
{
	return atomic_read(ksan_page_count(address));
}

/* Marks the live object of @key as freed, and copies it. False if there is none. */
bool ksan_object_free(unsigned long key, u32 site, struct ksan_object *copy);

void ksan_object_forget(unsigned long key);

/* Forgets the live object that starts in @address's page and holds it. */
void ksan_object_forget_around(unsigned long address);

/* Forgets the live objects that start in the page. The freed ones are only ever shown. */
void ksan_objects_forget_page(unsigned long page);

/* Nobody else may be adding any. */
void ksan_objects_forget_all(void);

/* Copies the object that holds @address and was @freed_by that site. Slow. */
bool ksan_object_find(unsigned long address, u32 freed_by, struct ksan_object *copy);

int ksan_object_init(void);

#endif
