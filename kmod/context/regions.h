/* SPDX-License-Identifier: GPL-2.0 */
/* What the annotated regions that a context is in make of its accesses. */
#ifndef _KSAN_REGIONS_H
#define _KSAN_REGIONS_H

#include "context/context.h"
#include "report/finding.h"

/*
 * A seqlock reader may leave without a retry, and nothing tells us. So a read
 * section has a credit of accesses, which runs out fast once the function that
 * began it has returned.
 */
#define KSAN_SEQ_CREDIT		(1 << 16)
#define KSAN_SEQ_COST_OUTSIDE	64

static inline void ksan_seq_read_begin(struct ksan_regions *regions)
{
	if (!regions->seq_reads++)
		regions->seq_frame = current_stack_pointer;
	regions->seq_credit = KSAN_SEQ_CREDIT;
}

static inline void ksan_seq_read_end(struct ksan_regions *regions)
{
	if (regions->seq_reads)
		regions->seq_reads--;
}

static inline void ksan_region_mark(unsigned int *type)
{
	if (!(*type & KSAN_ACCESS_MARKED))
		*type |= KSAN_ACCESS_MARKED | KSAN_ACCESS_BY_REGION;
}

/* Returns false if the access is to be ignored. May mark *@type. */
static inline bool ksan_regions_apply(struct ksan_regions *regions, unsigned int *type)
{
	if (regions->ignored)
		return false;
	if (*type & KSAN_ACCESS_ASSERT)
		return true;

	if (regions->seq_reads) {
		regions->seq_credit -= current_stack_pointer > regions->seq_frame ?
				       KSAN_SEQ_COST_OUTSIDE : 1;
		if (regions->seq_credit <= 0)
			regions->seq_reads = 0;

		/* The reader will throw away what it read during a write. */
		if (!(*type & KSAN_ACCESS_WRITE))
			return false;
		ksan_region_mark(type);
	}

	if (regions->marked || regions->flat || regions->marked_next)
		ksan_region_mark(type);
	if (ksan_is_reordered(*type))
		return !(*type & KSAN_ACCESS_MARKED);
	if (regions->marked_next)
		regions->marked_next--;
	return true;
}

#endif
