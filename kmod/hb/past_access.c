// SPDX-License-Identifier: GPL-2.0
/*
 * A short access is filed under each granule that it touches, and a long one
 * under each page. Of a very long one, only the start is looked at.
 */

#include <linux/hash.h>

#include "report/access.h"
#include "hb/floor.h"
#include "hb/past_access.h"
#include "base/memory.h"
#include "base/params.h"
#include "base/stats.h"

#define WAYS		4
#define GRANULE_SHIFT	3
#define SHORT_BYTES	32
#define LONGEST_FILED	(16 * PAGE_SIZE)
#define LONGEST_SCANNED	(2 * PAGE_SIZE)
#define VOID_BITS	13
#define HOT		256

struct set {
	u32 sequence;	/* odd while the set is being written */
	struct ksan_witness witnesses[WAYS];
};

static struct set *sets __read_mostly;
static unsigned int set_mask __read_mostly;

/* Witnesses up to these times are void. Pages share entries, which only loses more. */
static atomic64_t *void_until __read_mostly;
static atomic64_t all_void_until;

/* Neighbours in memory are neighbours here, which spares the TLB. */
static struct set *set_of(unsigned long unit, unsigned int shift)
{
	return &sets[(hash_long(unit / 64 + shift, 32) + unit) & set_mask];
}

static atomic64_t *void_time_of(unsigned long address)
{
	return &void_until[hash_long(address >> PAGE_SHIFT, VOID_BITS)];
}

static void raise_to_now(atomic64_t *time)
{
	s64 now = atomic64_read(&ksan_now), old = atomic64_read(time);

	while (old < now && !atomic64_try_cmpxchg(time, &old, now))
		;
}

void ksan_witnesses_void(unsigned long address, unsigned long size)
{
	unsigned long page;

	for (page = address & PAGE_MASK; page < address + size; page += PAGE_SIZE)
		raise_to_now(void_time_of(page));
}

void ksan_witnesses_void_all(void)
{
	raise_to_now(&all_void_until);
}

static bool replaces(const struct ksan_witness *new, const struct ksan_witness *old)
{
	const struct ksan_access *a = &new->side.access, *b = &old->side.access;

	return !b->size || (new->context == old->context && a->address == b->address &&
			    a->size == b->size && a->type == b->type);
}

/* Among equals, the oldest goes first. */
static unsigned int expendability(const struct ksan_witness *witness)
{
	return fls(witness->heat / HOT) + ksan_witness_age(witness) / (4 * HZ);
}

static void add_to_set(struct set *set, const struct ksan_witness *new)
{
	struct ksan_witness *victim = set->witnesses, *old;
	u32 sequence = READ_ONCE(set->sequence) & ~1;

	if (cmpxchg(&set->sequence, sequence, sequence + 1) != sequence) {
		ksan_count(dropped_witnesses);
		return;
	}

	for (old = set->witnesses; old < set->witnesses + WAYS && !replaces(new, victim); old++)
		if (replaces(new, old) || expendability(old) > expendability(victim) ||
		    (expendability(old) == expendability(victim) && old->time < victim->time))
			victim = old;

	if (!replaces(new, victim))
		ksan_count(dropped_witnesses);
	if (replaces(new, victim) || expendability(victim) + 1 >= expendability(new))
		*victim = *new;

	/* Pairs with visit_set(). */
	smp_store_release(&set->sequence, sequence + 2);
}

void ksan_witness_add(const struct ksan_witness *witness)
{
	const struct ksan_access *access = &witness->side.access;
	unsigned int shift = access->size <= SHORT_BYTES ? GRANULE_SHIFT : PAGE_SHIFT;
	unsigned long last = access->address + min(access->size, LONGEST_FILED) - 1, unit;

	preempt_disable();
	for (unit = access->address >> shift; unit <= last >> shift; unit++)
		add_to_set(set_of(unit, shift), witness);
	preempt_enable();
}

struct search {
	const struct ksan_access *access;
	u64 since, until;
	void (*visit)(const struct ksan_witness *witness, void *data);
	void *data;
};

/* Each witness is met once: in the unit of the first byte that both touch. */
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
	const struct ksan_witness *witness;

	for (witness = set->witnesses; witness < set->witnesses + WAYS; witness++) {
		/* Pairs with add_to_set(). */
		u32 sequence = smp_load_acquire(&set->sequence);
		struct ksan_witness copy;

		if (sequence % 2 || !is_wanted(search, &witness->side.access, unit, shift))
			continue;

		copy = data_race(*witness);	/* may be torn */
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

void ksan_witnesses_visit(const struct ksan_access *access, u64 since, u64 until,
			  void (*visit)(const struct ksan_witness *witness, void *data), void *data)
{
	struct search search = {
		access, max_t(u64, since, atomic64_read(&all_void_until)), until, visit, data
	};

	visit_units(&search, GRANULE_SHIFT, LONGEST_SCANNED);
	visit_units(&search, PAGE_SHIFT, LONGEST_FILED);
}

int ksan_witness_init(void)
{
	sets = ksan_memory_limited_table(4, sizeof(*sets), ksan_params.witnesses / WAYS, &set_mask);
	void_until = ksan_memory_take(1 << VOID_BITS, sizeof(*void_until));
	return sets && void_until ? 0 : -ENOMEM;
}
