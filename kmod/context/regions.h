/* SPDX-License-Identifier: GPL-2.0 */
/* The kernel's annotations, such as data_race() and seqlocks, and what they make of an access. */
#ifndef _KSAN_CONTEXT_REGIONS_H
#define _KSAN_CONTEXT_REGIONS_H

#include <linux/processor.h>
#include <linux/types.h>

#include "abi/abi.h"

/* In an access's type: it is plain in the source, and counts as marked because of its region. */
#define KSAN_ACCESS_BY_REGION (KSAN_ACCESS_MASK + 1)

/* Likewise: it is in the write section of a seqlock whose read sections unseen code may begin. */
#define KSAN_ACCESS_LENT (KSAN_ACCESS_BY_REGION << 1)

/*
 * A seqlock reader may leave without a retry, and no hook shows that. So a read
 * section has a credit of accesses, which runs out fast once the function that
 * began it has returned. Reads then count as marked, as the section may yet go on.
 */
#define KSAN_SEQ_CREDIT		(1 << 16)
#define KSAN_SEQ_COST_OUTSIDE	64

/**
 * struct ksan_regions - the annotated regions that a context is in
 * @ignored: the depth of data_race()
 * @marked: the depth of seqlock write sections and the like
 * @seq_reads: the depth of seqlock read sections
 * @seq_credit: accesses until those count as abandoned
 * @seq_frame: where on the stack the outermost of them began
 * @seq_open: the depth of read sections whose sequence number will yet be checked.
 *	The kernel's annotations end a section at its first check.
 * @seq_outer_reads: @seq_reads when the outermost of those was opened
 * @marked_next: how many of the next accesses count as marked
 * @seq_aftermath: a read section may still go on, until the system call or callback ends
 * @plain_writers: that section may be of a u64_stats, whose writers are plain
 * @flat: it is in a marked region that does not nest
 * @lent: its present or next write section is of a seqlock that unseen code knows
 * @mask: the bits of an ASSERT_EXCLUSIVE_BITS(), or 0
 */
struct ksan_regions {
	unsigned int ignored;
	unsigned int marked;
	unsigned int seq_reads;
	int seq_credit;
	unsigned long seq_frame;
	unsigned int seq_open;
	unsigned int seq_outer_reads;
	unsigned int marked_next;
	bool seq_aftermath;
	bool plain_writers;
	bool flat;
	bool lent;
	unsigned long mask;
};

/**
 * ksan_is_reordered() - test for the second site of a plain store
 * @type: an access's type
 *
 * Return: true if the store has been made, and a marked one has followed with no barrier.
 */
static inline bool ksan_is_reordered(unsigned int type)
{
	return (type & (KSAN_ACCESS_REORDERED | KSAN_ACCESS_ASSERT)) == KSAN_ACCESS_REORDERED;
}

/**
 * ksan_seq_read_begin() - open a seqlock read section
 * @regions: those of the caller's own context
 */
static inline void ksan_seq_read_begin(struct ksan_regions *regions)
{
	if (!regions->seq_reads++)
		regions->seq_frame = current_stack_pointer;
	regions->seq_credit = KSAN_SEQ_CREDIT;
}

/**
 * ksan_seq_read_end() - close a seqlock read section, if one is open
 * @regions: those of the caller's own context
 */
static inline void ksan_seq_read_end(struct ksan_regions *regions)
{
	if (regions->seq_reads)
		regions->seq_reads--;
}

/**
 * ksan_seq_reads_over() - note that a read section whose end was not seen cannot go on
 * @regions: those of the caller's own context, whose system call or callback is ending
 */
static inline void ksan_seq_reads_over(struct ksan_regions *regions)
{
	regions->seq_aftermath = false;
	regions->plain_writers = false;
}

static inline void ksan_seq_read_charge(struct ksan_regions *regions)
{
	regions->seq_credit -= current_stack_pointer > regions->seq_frame ? KSAN_SEQ_COST_OUTSIDE : 1;
	if (regions->seq_credit <= 0) {
		regions->seq_aftermath |= regions->seq_reads != 0;
		regions->seq_credit = 0;
		regions->seq_reads = 0;
	}
}

static inline void ksan_region_mark(unsigned int *type)
{
	if (!(*type & KSAN_ACCESS_MARKED))
		*type |= KSAN_ACCESS_MARKED | KSAN_ACCESS_BY_REGION;
}

/**
 * ksan_regions_apply() - apply the annotations to an access
 * @regions: those of the context that makes it
 * @type: its type, which may become marked
 *
 * Return: false if the access is to be ignored.
 */
static inline bool ksan_regions_apply(struct ksan_regions *regions, unsigned int *type)
{
	if (regions->ignored)
		return false;
	if (*type & KSAN_ACCESS_ASSERT)
		return true;

	if (regions->seq_reads || regions->seq_open) {
		ksan_seq_read_charge(regions);

		/* The reader will throw away what it read during a write. */
		if (!(*type & KSAN_ACCESS_WRITE))
			return false;
		ksan_region_mark(type);
	}

	/* As a marked read, it races with a plain write but not with a seqlock's writer. */
	if (regions->seq_aftermath && !(*type & KSAN_ACCESS_WRITE)) {
		if (regions->plain_writers)
			return false;
		ksan_region_mark(type);
	}

	if (regions->marked || regions->flat || regions->marked_next)
		ksan_region_mark(type);
	if (regions->marked && regions->lent)
		*type |= KSAN_ACCESS_LENT;
	if (ksan_is_reordered(*type))
		return !(*type & KSAN_ACCESS_MARKED);
	if (regions->marked_next)
		regions->marked_next--;
	return true;
}

#endif
