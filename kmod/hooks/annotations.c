// SPDX-License-Identifier: GPL-2.0
/*
 * Where data_race(), seqlock sections and the like come in. They are followed even while
 * ksan is off, since it may be switched on in the middle of one.
 */

#include "hooks/hooks.h"

/* @change is 1 where a region opens, and -1 where one closes. */
static struct ksan_regions *regions_for(int change)
{
	struct ksan_context *context = ksan_context();

	if (context)
		return &context->regions;

	ksan_context_note_region(change);
	return NULL;
}

/* The depth never goes below zero, as uninstrumented code may have opened the region. */
static __always_inline void nest(unsigned int *depth, int change)
{
	if (*depth || change > 0)
		*depth += change;
}

static noinline void ignore(int change)
{
	struct ksan_regions *regions = regions_for(change);

	if (regions)
		nest(&regions->ignored, change);
}

static __always_inline void ignore_in_user_access(int change)
{
	struct ksan_context *context = ksan_cached_context_or_null();
	unsigned long flags;

	if (likely(context)) {
		nest(&context->regions.ignored, change);
		return;
	}

	flags = user_access_save();
	ignore(change);
	user_access_restore(flags);
}

void kcsan_disable_current(void)
{
	ignore_in_user_access(1);
}
EXPORT_SYMBOL(kcsan_disable_current);

void kcsan_enable_current_nowarn(void)
{
	ignore_in_user_access(-1);
}
EXPORT_SYMBOL(kcsan_enable_current_nowarn);

void kcsan_enable_current(void)
{
	ignore(-1);
}
EXPORT_SYMBOL(kcsan_enable_current);

static void mark(int change)
{
	struct ksan_regions *regions = regions_for(change);

	if (!regions)
		return;

	nest(&regions->marked, change);
	if (!regions->marked)
		regions->lent = false;
}

void kcsan_nestable_atomic_begin(void)
{
	mark(1);
}
EXPORT_SYMBOL(kcsan_nestable_atomic_begin);

void kcsan_nestable_atomic_end(void)
{
	mark(-1);
}
EXPORT_SYMBOL(kcsan_nestable_atomic_end);

static void mark_flat(bool on)
{
	struct ksan_regions *regions = regions_for(on ? 1 : -1);

	if (regions)
		regions->flat = on;
}

void kcsan_flat_atomic_begin(void)
{
	mark_flat(true);
}
EXPORT_SYMBOL(kcsan_flat_atomic_begin);

void kcsan_flat_atomic_end(void)
{
	mark_flat(false);
}
EXPORT_SYMBOL(kcsan_flat_atomic_end);

/* A seqlock read section begins with a large @count, and ends with 0. */
void kcsan_atomic_next(int count)
{
	struct ksan_regions *regions = regions_for(count ? 1 : -1);

	if (!regions)
		return;

	if (count >= KCSAN_SEQLOCK_REGION_MAX) {
		ksan_seq_read_begin(regions);
		return;
	}
	regions->marked_next = count;
	if (!count)
		ksan_seq_read_end(regions);
}
EXPORT_SYMBOL(kcsan_atomic_next);

void __ksan_seqlock(unsigned int step)
{
	const int change = step == KSAN_SEQ_OPEN ? 1 : step == KSAN_SEQ_CLOSE ? -1 : 0;
	struct ksan_regions *regions;

	if (step == KSAN_SEQ_BEGIN || step == KSAN_SEQ_END)
		return kcsan_atomic_next(step == KSAN_SEQ_BEGIN ? KCSAN_SEQLOCK_REGION_MAX : 0);

	if (step == KSAN_SEQ_AWAY || step == KSAN_SEQ_BACK)
		return mark(step == KSAN_SEQ_AWAY ? 1 : -1);

	regions = regions_for(change);
	if (!regions)
		return;

	if (step == KSAN_SEQ_LENT) {
		regions->lent = true;
		return;
	}

	if (step == KSAN_SEQ_PLAIN_WRITERS) {
		regions->plain_writers = true;
		return;
	}

	if (!regions->seq_open)
		regions->seq_outer_reads = regions->seq_reads;
	nest(&regions->seq_open, change);

	/* A second check ends a section too many, which may be a caller's that is not over. */
	if (!change || (!regions->seq_open && regions->seq_reads < regions->seq_outer_reads))
		regions->seq_aftermath = true;
}
EXPORT_SYMBOL(__ksan_seqlock);

void kcsan_set_access_mask(unsigned long mask)
{
	struct ksan_regions *regions = regions_for(mask ? 1 : -1);

	if (regions)
		regions->mask = mask;
}
EXPORT_SYMBOL(kcsan_set_access_mask);
