// SPDX-License-Identifier: GPL-2.0
/*
 * A short access is filed under each granule that it touches, and a long one
 * under each page. Of a very long one, only the start is looked at.
 */

#include <linux/cpuhotplug.h>

#include "base/params.h"
#include "base/stats.h"
#include "hb/floor.h"
#include "hb/past_access.h"
#include "lib/table.h"

#define GRANULE_SHIFT	3
#define SHORT_BYTES	32
#define LONGEST_FILED	(16 * PAGE_SIZE)
#define LONGEST_SCANNED	(2 * PAGE_SIZE)
#define VOID_BITS	13
#define HOT_STACKS	256

struct set {
	u32 sequence;	/* odd while the set is being written */
	struct ksan_past_access ways[4];
};

static KSAN_TABLE(struct set) table __read_mostly;

/* Accesses up to these times are void. Pages share entries, which only voids more. */
static atomic64_t *void_until __read_mostly;
static atomic64_t all_void_until;

static int hotplug_state;

static struct set *set_of(unsigned long unit, unsigned int shift)
{
	return ksan_table_set(&table, ksan_near_index(unit, shift));
}

static atomic64_t *void_time_of(unsigned long address)
{
	return &void_until[hash_long(address >> PAGE_SHIFT, VOID_BITS)];
}

void ksan_past_accesses_void(unsigned long address, unsigned long size)
{
	unsigned long page;

	for (page = address & PAGE_MASK; page < address + size; page += PAGE_SIZE)
		ksan_time_raise(void_time_of(page));
}

void ksan_past_accesses_void_all(void)
{
	ksan_time_raise(&all_void_until);
}

/* Whether @old is a free way, or the same context's earlier access of the same kind. */
static bool replaces(const struct ksan_past_access *new, const struct ksan_past_access *old)
{
	const struct ksan_access *a = &new->side.access, *b = &old->side.access;

	return !b->size || (new->context == old->context && a->address == b->address &&
			    a->size == b->size && a->type == b->type);
}

/* An access from a hot site is easily seen again, and an old one is unlikely to race. */
static unsigned int expendability(const struct ksan_past_access *past)
{
	return fls(past->site_stacks / HOT_STACKS) + ksan_past_access_age(past) / (4 * HZ);
}

/* Of equally expendable accesses, the one with the earliest time goes first. */
static u64 worth(const struct ksan_past_access *past)
{
	return (u64)(U16_MAX - min_t(u32, expendability(past), U16_MAX)) << 48 | past->time;
}

static void add_to_set(struct set *set, const struct ksan_past_access *new)
{
	struct ksan_past_access *victim;
	u32 sequence = READ_ONCE(set->sequence) & ~1;

	if (cmpxchg(&set->sequence, sequence, sequence + 1) != sequence) {
		ksan_count(dropped_witnesses);
		return;
	}

	victim = ksan_set_find(old, set, replaces(new, old));
	if (victim) {
		*victim = *new;
	} else {
		victim = ksan_set_victim(old, set, worth(old));
		ksan_count(dropped_witnesses);
		if (expendability(victim) + 1 >= expendability(new))
			*victim = *new;
	}

	/* Pairs with visit_set(). */
	smp_store_release(&set->sequence, sequence + 2);
}

void ksan_past_access_add(const struct ksan_past_access *past)
{
	const struct ksan_access *access = &past->side.access;
	unsigned int shift = access->size <= SHORT_BYTES ? GRANULE_SHIFT : PAGE_SHIFT;
	unsigned long last = access->address + min(access->size, LONGEST_FILED) - 1, unit;

	preempt_disable();
	for (unit = access->address >> shift; unit <= last >> shift; unit++)
		add_to_set(set_of(unit, shift), past);
	preempt_enable();
}

struct search {
	const struct ksan_access *access;
	u64 since, until;
	void (*visit)(const struct ksan_past_access *past, void *data);
	void *data;
};

/* Each past access is visited once: in the unit of the first byte that both touch. */
static bool is_wanted(const struct search *search, const struct ksan_access *other,
		      unsigned long unit, unsigned int shift)
{
	const struct ksan_access *access = search->access;

	return ksan_overlap(access, other) && ksan_conflict(access->type, other->type) &&
	       ksan_first_common(access, other) >> shift == unit &&
	       (other->size <= SHORT_BYTES) == (shift == GRANULE_SHIFT);
}

static void visit_set(const struct search *search, unsigned long unit, unsigned int shift)
{
	const struct set *set = set_of(unit, shift);
	const struct ksan_past_access *past;

	ksan_for_each_way(past, set) {
		/* Pairs with add_to_set(). */
		u32 sequence = smp_load_acquire(&set->sequence);
		struct ksan_past_access copy;

		if (sequence % 2 || !is_wanted(search, &past->side.access, unit, shift))
			continue;

		copy = data_race(*past);	/* may be torn */
		/* What was read counts only if nobody wrote meanwhile. */
		smp_rmb();
		if (READ_ONCE(set->sequence) == sequence &&
		    copy.time > atomic64_read(void_time_of(unit << shift)) &&
		    copy.time > search->since && copy.time <= search->until)
			search->visit(&copy, search->data);
	}
}

static void visit_units(const struct search *search, unsigned int shift, unsigned long limit)
{
	const struct ksan_access *access = search->access;
	unsigned long last = access->address + min(access->size, limit) - 1, unit;

	for (unit = access->address >> shift; unit <= last >> shift; unit++)
		visit_set(search, unit, shift);
}

void ksan_past_accesses_visit(const struct ksan_access *access, u64 since, u64 until,
			      void (*visit)(const struct ksan_past_access *past, void *data),
			      void *data)
{
	struct search search = {
		access, max_t(u64, since, atomic64_read(&all_void_until)), until, visit, data
	};

	visit_units(&search, GRANULE_SHIFT, LONGEST_SCANNED);
	visit_units(&search, PAGE_SHIFT, LONGEST_FILED);
}

/* The timers and threads that were bound to this CPU have gone on elsewhere since it went offline. */
static int cpu_returns(unsigned int cpu)
{
	ksan_past_accesses_void_all();
	return 0;
}

int ksan_past_access_init(void)
{
	void_until = ksan_memory_take(1 << VOID_BITS, sizeof(*void_until));
	if (!void_until || ksan_table_init(&table, 4, ksan_params.witnesses))
		return -ENOMEM;

	hotplug_state = cpuhp_setup_state_nocalls(CPUHP_AP_ONLINE_DYN, "ksan/past:online", cpu_returns, NULL);
	return min(hotplug_state, 0);
}

void ksan_past_access_exit(void)
{
	cpuhp_remove_state_nocalls(hotplug_state);
}
