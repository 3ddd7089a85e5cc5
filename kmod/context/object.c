// SPDX-License-Identifier: GPL-2.0
/*
 * An entry is taken by swapping its key for BUSY, so removing one never has to
 * wait or give up. That matters: a stale entry could outlive its slab, and lend
 * its size to a smaller object.
 */

#include <linux/mm.h>

#include "base/stats.h"
#include "context/object.h"
#include "lib/table.h"

#define BUSY		1UL
#define SET_BYTES	64	/* of memory, whose objects share a set */
#define MAX_STEPS	512UL	/* of a search for the object around an address */

struct set {
	struct ksan_object ways[8];
};

static KSAN_TABLE(struct set) objects __read_mostly;
atomic_t *ksan_page_counts __read_mostly;

/* How far any object has reached from its key, for the keys that start a page and the others. */
static unsigned long longest[2];

static struct set *set_of(unsigned long key)
{
	return ksan_table_set(&objects, ksan_near_index(key / SET_BYTES, 0));
}

/* Only the CPU that takes the key lowers the page's count, so that happens once. */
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

	/* A vfree() by uninstrumented code has no hook, so check that the mapping is the same. */
	return !copy->page || copy->freed_by || vmalloc_to_page((void *)key) == copy->page;
}

/* A free way goes first, then a freed object, and then the live one of the hottest site. */
enum { WORTH_FREE, WORTH_FREED, WORTH_LIVE };

static unsigned int worth(const struct ksan_object *entry)
{
	if (!READ_ONCE(entry->key))
		return WORTH_FREE;
	return READ_ONCE(entry->freed_by) ? WORTH_FREED :
					    WORTH_LIVE + U16_MAX - READ_ONCE(entry->site_stacks);
}

void ksan_object_add(const struct ksan_object *object)
{
	struct ksan_object fresh = *object, *victim;
	unsigned long *reach = &longest[PAGE_ALIGNED(object->key)];

	/* A lost update only costs a finding the description of its object. */
	if (object->base + object->size - object->key > READ_ONCE(*reach))
		WRITE_ONCE(*reach, object->base + object->size - object->key);

	ksan_object_forget(object->key);
	victim = ksan_set_victim(entry, set_of(object->key), worth(entry));
	if (worth(victim) >= WORTH_LIVE)
		ksan_count(dropped_objects);
	if (!take(victim, READ_ONCE(victim->key)))
		return;

	fresh.key = BUSY;
	*victim = fresh;
	give_back(victim, object->key);
}

bool ksan_object_free(unsigned long key, u32 site, struct ksan_object *copy)
{
	struct set *set = set_of(key);
	struct ksan_object *entry;

	ksan_for_each_way(entry, set) {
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
	struct set *set = set_of(key);
	struct ksan_object *entry;

	ksan_for_each_way(entry, set)
		if (READ_ONCE(entry->key) == key && take(entry, key))
			give_back(entry, 0);
}

/* Forgets the live objects that start in the page of @last, by @last, and end after @address. */
static void forget_live(unsigned long address, unsigned long last)
{
	unsigned long page = last & PAGE_MASK, at;

	for (at = page; at <= last && ksan_page_is_tracked(page); at += SET_BYTES) {
		struct set *set = set_of(at);
		struct ksan_object *entry;

		ksan_for_each_way(entry, set) {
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
	memset(objects.sets, 0, (objects.mask + 1) * sizeof(*objects.sets));
	memset(ksan_page_counts, 0, sizeof(*ksan_page_counts) << KSAN_PAGE_COUNT_BITS);
}

/* Searches the sets of the keys from @address back to @reach before it, which are @step apart. */
static bool find_back(unsigned long address, unsigned long reach, unsigned long step, u32 freed_by,
		      struct ksan_object *copy)
{
	unsigned long key = round_down(address, step);
	unsigned int steps = min(reach / step + 2, MAX_STEPS);

	for (; steps--; key -= step)
		if (ksan_set_find(entry, set_of(key),
				  address - READ_ONCE(entry->base) < READ_ONCE(entry->size) &&
				  copy_entry(entry, copy) && address - copy->base < copy->size &&
				  copy->freed_by == freed_by))
			return true;
	return false;
}

bool ksan_object_find(unsigned long address, u32 freed_by, struct ksan_object *copy)
{
	if (find_back(address, READ_ONCE(longest[false]), SET_BYTES, freed_by, copy) ||
	    find_back(address, READ_ONCE(longest[true]), PAGE_SIZE, freed_by, copy))
		return true;

	copy->size = 0;
	return false;
}

int ksan_object_init(void)
{
	ksan_page_counts = ksan_memory_take(1 << KSAN_PAGE_COUNT_BITS, sizeof(*ksan_page_counts));
	return ksan_page_counts ? ksan_table_init(&objects, 64, SIZE_MAX) : -ENOMEM;
}
