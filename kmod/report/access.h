/* SPDX-License-Identifier: GPL-2.0 */
/* A memory access, and which two of them race if nothing orders them. */
#ifndef _KSAN_REPORT_ACCESS_H
#define _KSAN_REPORT_ACCESS_H

#include <linux/hash.h>
#include <linux/minmax.h>

#include "context/regions.h"

/* What one side of a finding does. All but the first are for findings that are no race. */
enum ksan_action {
	KSAN_ACCESSES,
	KSAN_TAKES,
	KSAN_TAKES_SHARED,
	KSAN_RELEASES,
	KSAN_RELEASES_SHARED,
	KSAN_INITIALISES,
	KSAN_DESTROYS,
	KSAN_FREES,
	KSAN_CALLS,
	KSAN_RETURNS,
	KSAN_WILL_RUN,
	KSAN_STARTS,
};

/**
 * struct ksan_access - what a context does to some memory
 * @address: the first byte, or the lock
 * @size: the number of bytes, or 0 for a lock
 * @type: KSAN_ACCESS_*
 * @site: the ID of its site
 * @name: the data's interned name
 * @action: an enum ksan_action
 */
struct ksan_access {
	unsigned long address;
	unsigned long size;
	unsigned int type;
	u32 site;
	u32 name;
	u32 action;
};

/**
 * ksan_overlap() - test two accesses for a common byte
 * @a: one
 * @b: the other
 *
 * Return: whether they have one.
 */
static inline bool ksan_overlap(const struct ksan_access *a, const struct ksan_access *b)
{
	return a->size && b->size &&
	       (a->address - b->address < b->size || b->address - a->address < a->size);
}

/**
 * ksan_first_common() - find where two overlapping accesses meet
 * @a: one
 * @b: the other
 *
 * Return: the first byte that both touch.
 */
static inline unsigned long ksan_first_common(const struct ksan_access *a,
					      const struct ksan_access *b)
{
	return max(a->address, b->address);
}

/**
 * ksan_conflict() - test whether two overlapping accesses can race
 * @a: the type of one
 * @b: the type of the other
 *
 * Return: true if at least one writes, and at least one is plain.
 */
static inline bool ksan_conflict(unsigned int a, unsigned int b)
{
	return ((a | b) & KSAN_ACCESS_WRITE) && !(a & b & KSAN_ACCESS_MARKED);
}

/**
 * ksan_conflict_needs_store() - test whether a conflict depends on an atomic's success
 * @update: the type of one access
 * @other: the type of the other
 *
 * Return: true if @update may be a cmpxchg() that fails, and so only reads, as @other does.
 */
static inline bool ksan_conflict_needs_store(unsigned int update, unsigned int other)
{
	return (update & KSAN_ACCESS_MARKED) && (update & KSAN_ACCESS_COMPOUND) &&
	       !(update & KSAN_ACCESS_BY_REGION) && !(other & (KSAN_ACCESS_WRITE | KSAN_ACCESS_ASSERT));
}

/**
 * ksan_may_be_in_unseen_section() - test for a read that unseen code may have put under a seqlock
 * @a: the type of one access
 * @b: the type of another that conflicts with it
 *
 * Return: true if one reads, and the other writes under a seqlock that unseen code knows.
 */
static inline bool ksan_may_be_in_unseen_section(unsigned int a, unsigned int b)
{
	return ((a | b) & KSAN_ACCESS_LENT) && !(a & b & KSAN_ACCESS_WRITE) && !((a | b) & KSAN_ACCESS_FREE);
}

/**
 * ksan_site_id_of_pc() - make up a site ID for a free, or for uninstrumented code
 * @pc: its address
 *
 * Return: an ID with the top bit, which no real site's has.
 */
static inline u32 ksan_site_id_of_pc(unsigned long pc)
{
	return hash_long(pc, 32) | BIT(31);
}

/**
 * ksan_race_key() - identify a race by its two sites, whichever came first
 * @site: the ID of one
 * @other: the ID of the other, or 0 if it is unknown
 *
 * Return: a key that is never 0.
 */
static inline u64 ksan_race_key(u32 site, u32 other)
{
	return (u64)max(site, other) << 32 | min(site, other);
}

#endif
