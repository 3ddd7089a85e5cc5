// SPDX-License-Identifier: GPL-2.0
/*
 * An entry is taken by swapping its key for BUSY, so removing one never has to
 * wait or give up. That matters: a stale entry could outlive its slab, and lend
 * its size to a smaller object.
 */

#include <linux/hash.h>
#include <linux/mm.h>

#include "base/memory.h"
#include "context/object.h"
#include "base/stats.h"

#define BUSY		1UL
#define WAYS		8
#define SET_BYTES	64

struct set {
	struct ksan_object objects[WAYS];
};

static struct set *sets __read_mostly;
static unsigned int set_mask __read_mostly;
atomic_t *ksan_page_counts __read_mostly;

static struct ksan_object *set_of(unsigned long key)
{
	return sets[(hash_long(key >> PAGE_SHIFT, 32) + key / SET_BYTES) & set_mask].objects;
}

/* Only whoever takes the key counts an object out, so it is counted out once. */
static bool take(struct ksan_object *entry, unsigned long key)
{
	if (key == BUSY || cmpxchg(&entry->key, key, BUSY) != key)
		return false;
	if (key && !entry->freed_by)
		atomic_dec(ksan_page_count(key));
	return true;
}

static void give_back(struct ksan_object *entry, unsigned long key)
{
	if (key && !entry->freed_by)
		atomic_inc(ksan_page_count(key));
	/* Pairs with copy_entry(). */
	smp_store_release(&entry->key, key);
}

static bool copy_entry(const struct ksan_object *entry, struct ksan_object *copy)
{
	/* Pairs with give_back(). */
	unsigned long key = smp_load_acquire(&entry->key);

	*copy = data_race(*entry);	/* may be torn */
	/* The copy is whole if the key is still there after it. */
	smp_rmb();
	if (key <= BUSY || READ_ONCE(entry->key) != key)
		return false;

	/* Nothing tells us when unseen code calls vfree(). */
	return !copy->page || copy->freed_by || vmalloc_to_page((void *)key) == copy->page;
}

static unsigned int expendability(const struct ksan_object *entry)
{
	if (!READ_ONCE(entry->key))
		return UINT_MAX;
	return READ_ONCE(entry->freed_by) ? UINT_MAX - 1 : READ_ONCE(entry->heat);
}

void ksan_object_add(const struct ksan_object *object)
{
	struct ksan_object *set = set_of(object->key), *victim = set, *entry;
	struct ksan_object fresh = *object;

	ksan_object_forget(object->key);
	for (entry = set; entry < set + WAYS; entry++)
		if (expendability(entry) > expendability(victim))
			victim = entry;

	if (expendability(victim) < UINT_MAX - 1)
		ksan_count(dropped_objects);
	if (!take(victim, READ_ONCE(victim->key)))
		return;

	fresh.key = BUSY;
	*victim = fresh;
	give_back(victim, object->key);
}

bool ksan_object_free(unsigned long key, u32 site, struct ksan_object *copy)
{
	struct ksan_object *set = set_of(key), *entry;

	for (entry = set; entry < set + WAYS; entry++) {
		if (READ_ONCE(entry->key) != key || !copy_entry(entry, copy) || copy->freed_by ||
		    !take(entry, key))
			continue;
		entry->freed_by = site;
		give_back(entry, key);
		return true;
	}
	return false;
}

void ksan_object_forget(unsigned long key)
{
	struct ksan_object *set = set_of(key), *entry;

	for (entry = set; entry < set + WAYS; entry++)
		if (READ_ONCE(entry->key) == key && take(entry, key))
			give_back(entry, 0);
}

/* Those whose key is in the page of @last and not above it, and that end after @address. */
static void forget_live(unsigned long address, unsigned long last)
{
	unsigned long page = last & PAGE_MASK, at;

	for (at = page; at <= last && ksan_objects_near(page); at += SET_BYTES) {
		struct ksan_object *set = set_of(at), *entry;

		for (entry = set; entry < set + WAYS; entry++) {
			unsigned long key = READ_ONCE(entry->key);

			if (key >= page && key <= last && !READ_ONCE(entry->freed_by) &&
			    READ_ONCE(entry->base) + READ_ONCE(entry->size) > address &&
			    take(entry, key))
				give_back(entry, 0);
		}
	}
}

void ksan_object_forget_around(unsigned long address)
{
	forget_live(address, address);
}

void ksan_objects_forget_page(unsigned long page)
{
	forget_live(page, page + PAGE_SIZE - 1);
}

void ksan_objects_forget_all(void)
{
	memset(sets, 0, (set_mask + 1) * sizeof(*sets));
	memset(ksan_page_counts, 0, sizeof(*ksan_page_counts) << KSAN_PAGE_COUNT_BITS);
}

bool ksan_object_find(unsigned long address, u32 freed_by, struct ksan_object *copy)
{
	const struct ksan_object *entry = sets[0].objects, *end = sets[set_mask + 1].objects;

	for (; entry < end; entry++)
		if (address - READ_ONCE(entry->base) < READ_ONCE(entry->size) &&
		    copy_entry(entry, copy) && address - copy->base < copy->size &&
		    copy->freed_by == freed_by)
			return true;

	copy->size = 0;
	return false;
}

int ksan_object_init(void)
{
	sets = ksan_memory_table(64, sizeof(*sets), &set_mask);
	ksan_page_counts = ksan_memory_take(1 << KSAN_PAGE_COUNT_BITS, sizeof(*ksan_page_counts));
	return sets && ksan_page_counts ? 0 : -ENOMEM;
}
