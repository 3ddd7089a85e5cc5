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

static void check_twice(void)
{
	unsigned int sequence = read_seqbegin(&outer_lock);

	use(outer);
	use(read_seqretry(&outer_lock, sequence));
	use(outer);
	use(read_seqretry(&outer_lock, sequence));
}

GUARDED(seqlock_two_checks, KTHREAD(write_seqlocks), KTHREAD(check_twice));

static noinline void read_outer(void)
{
	use(outer);
}

static noinline bool has_changed(unsigned int sequence)
{
	return read_seqcount_retry(&outer_count, sequence);
}

static void check_in_a_loop(void)
{
	unsigned int sequence = raw_seqcount_begin(&outer_count), i;

	for (i = 0; i < 3; i++) {
		read_outer();
		use(has_changed(sequence));
	}
}

GUARDED(seqcount_checks_in_loop, KTHREAD(write_seqcounts), KTHREAD(check_in_a_loop));

static void hand_over_hand(void)
{
	unsigned int parent = raw_seqcount_begin(&outer_count), child;

	use(read_seqcount_retry(&outer_count, parent));
	use(outer);
	child = raw_seqcount_begin(&inner_count);
	use(read_seqcount_retry(&outer_count, parent));
	use(inner);
	use(read_seqcount_retry(&inner_count, child));
}

GUARDED(seqcount_hand_over_hand, KTHREAD(write_seqcounts), KTHREAD(hand_over_hand));

struct walk {
	unsigned int sequence;
};

static noinline void take_step(const struct walk *walk)
{
	use(outer);
	use(read_seqcount_retry(&outer_count, walk->sequence));
}

static void walk_in_steps(void)
{
	struct walk walk = { raw_seqcount_begin(&outer_count) };

	take_step(&walk);
	take_step(&walk);
}

GUARDED(seqcount_in_a_struct, KTHREAD(write_seqcounts), KTHREAD(walk_in_steps));

static seqcount_latch_t latch = SEQCNT_LATCH_ZERO(latch);
static long copies[2] __used;

static void write_latch(void)
{
	raw_write_seqcount_latch(&latch);
	copies[0]++;
	raw_write_seqcount_latch(&latch);
	copies[1]++;
}

static void read_latch(void)
{
	unsigned int sequence = raw_read_seqcount_latch(&latch);

	use(copies[sequence & 1]);
	use(raw_read_seqcount_latch_retry(&latch, sequence));
}

GUARDED(seqcount_latch, KTHREAD(write_latch), KTHREAD(read_latch));

/* The callee's second check must not end the section of a caller that keeps its number in memory. */
static noinline void check_inner_twice(void)
{
	unsigned int sequence = raw_seqcount_begin(&inner_count);

	use(read_seqcount_retry(&inner_count, sequence));
	use(read_seqcount_retry(&inner_count, sequence));
}

static void read_around_two_checks(void)
{
	struct walk walk = { raw_seqcount_begin(&outer_count) };

	check_inner_twice();
	take_step(&walk);
}

GUARDED(seqcount_around_two_checks, KTHREAD(write_seqcounts), KTHREAD(read_around_two_checks));
