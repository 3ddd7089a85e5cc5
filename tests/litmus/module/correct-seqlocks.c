// SPDX-License-Identifier: GPL-2.0
/* Seqlock readers. Each tries only once, since these writers never rest. */

#include <linux/seqlock.h>
#include <linux/spinlock.h>

#include "litmus.h"

static DEFINE_SEQLOCK(outer_lock);
static DEFINE_SEQLOCK(inner_lock);
static seqcount_t outer_count = SEQCNT_ZERO(outer_count);
static seqcount_t inner_count = SEQCNT_ZERO(inner_count);
static long outer __used, inner __used;

static void write_seqlocks(void)
{
	write_seqlock(&outer_lock);
	outer++;
	write_sequnlock(&outer_lock);

	write_seqlock(&inner_lock);
	inner++;
	write_sequnlock(&inner_lock);
}

static noinline void read_inner_seqlock(void)
{
	unsigned int sequence = read_seqbegin(&inner_lock);

	use(inner);
	use(read_seqretry(&inner_lock, sequence));
}

GUARDED(seqlock, KTHREAD(write_seqlocks), KTHREAD(read_inner_seqlock));

static void read_nested_seqlocks(void)
{
	unsigned int sequence = read_seqbegin(&outer_lock);

	read_inner_seqlock();
	use(outer);
	use(read_seqretry(&outer_lock, sequence));
}

GUARDED(seqlock_nested, KTHREAD(write_seqlocks), KTHREAD(read_nested_seqlocks));

static void write_seqcounts(void)
{
	preempt_disable();
	write_seqcount_begin(&outer_count);
	outer++;
	write_seqcount_end(&outer_count);

	write_seqcount_begin(&inner_count);
	inner++;
	write_seqcount_end(&inner_count);
	preempt_enable();
}

static noinline void read_inner_seqcount(void)
{
	unsigned int sequence = read_seqcount_begin(&inner_count);

	use(inner);
	use(read_seqcount_retry(&inner_count, sequence));
}

GUARDED(seqcount, KTHREAD(write_seqcounts), KTHREAD(read_inner_seqcount));

static void read_nested_seqcounts(void)
{
	unsigned int sequence = read_seqcount_begin(&outer_count);

	read_inner_seqcount();
	use(outer);
	use(read_seqcount_retry(&outer_count, sequence));
}

GUARDED(seqcount_nested, KTHREAD(write_seqcounts), KTHREAD(read_nested_seqcounts));

static void read_seqlock_in_seqcount(void)
{
	unsigned int sequence = read_seqcount_begin(&outer_count);

	read_inner_seqlock();
	use(outer);
	use(read_seqcount_retry(&outer_count, sequence));
}

GUARDED(seqlock_in_seqcount, KTHREAD(write_seqcounts), KTHREAD(read_seqlock_in_seqcount));

/* Longer than the section that the kernel's annotation announces. */
static void read_at_length(void)
{
	unsigned int sequence = read_seqcount_begin(&outer_count), i;

	for (i = 0; i < 2 * KCSAN_SEQLOCK_REGION_MAX; i++) {
		use(outer);
		barrier();
	}
	use(read_seqcount_retry(&outer_count, sequence));
}

GUARDED(seqcount_long_read, KTHREAD(write_seqcounts), KTHREAD(read_at_length));
