// SPDX-License-Identifier: GPL-2.0
/* Concurrent accesses that are marked or annotated as such. */

#include <linux/atomic.h>
#include <linux/bitops.h>

#include "litmus.h"

static int marked __used;
static atomic_t counter;
static unsigned long bits;

static void write_marked(void)
{
	WRITE_ONCE(marked, READ_ONCE(marked) + 1);
}

static void read_marked(void)
{
	use(READ_ONCE(marked));
}

GUARDED(once, KTHREAD(write_marked), KTHREAD(write_marked));
GUARDED(once_in_nmi, KTHREAD(write_marked), NMI(write_marked), .one_cpu = true);

static void use_atomics(void)
{
	atomic_inc(&counter);
	atomic_cmpxchg(&counter, atomic_read(&counter), 7);
	atomic_add_unless(&counter, 1, 9);
	atomic_set(&counter, atomic_xchg(&counter, 3));
}

GUARDED(atomics, KTHREAD(use_atomics), KTHREAD(use_atomics));

static void use_bit_operations(void)
{
	set_bit(1, &bits);
	change_bit(2, &bits);
	use(test_bit(2, &bits));
	use(test_and_clear_bit(1, &bits));
	clear_bit(3, &bits);
}

GUARDED(bit_operations, KTHREAD(use_bit_operations), KTHREAD(use_bit_operations));

static int tolerated __used;

static void write_plainly(void)
{
	tolerated++;
}

static void race_on_purpose(void)
{
	use(data_race(tolerated));	/* any value will do */

	/* The outer annotation must outlast the inner one. */
	data_race(({ use(data_race(tolerated)); barrier(); tolerated++; }));
}

GUARDED(data_race, KTHREAD(write_plainly), KTHREAD(race_on_purpose));

static __no_kcsan void write_unchecked(void)
{
	tolerated++;
}

/* The attribute must hold where the compiler would like to inline. */
static void call_unchecked(void)
{
	write_unchecked();
}

GUARDED(no_kcsan, KTHREAD(write_plainly), KTHREAD(call_unchecked));

static int __data_racy racy_by_type __used;

static void write_racy_by_type(void)
{
	racy_by_type++;
}

GUARDED(data_racy, KTHREAD(write_racy_by_type), KTHREAD(write_racy_by_type));

static struct counters {
	long sent, received;
} __data_racy racy_counters, copied_counters __used;

static void count_sent(void)
{
	racy_counters.sent++;
}

static noinline void copy_counters_to(struct counters *copy)
{
	*copy = racy_counters;
}

static void copy_counters(void)
{
	copy_counters_to((struct counters *)&copied_counters);
}

GUARDED(data_racy_struct, KTHREAD(count_sent), KTHREAD(copy_counters));

static int foreign __used;

static void write_unwatched(void)
{
	unwatched_increment(&foreign);
}

static void read_foreign(void)
{
	use(foreign);
}

GUARDED(unwatched_file, KTHREAD(write_unwatched), KTHREAD(write_unwatched));
SPECIAL(unwatched_writer, KTHREAD(write_unwatched), KTHREAD(read_foreign));

static void write_alone(void)
{
	ASSERT_EXCLUSIVE_WRITER(marked);
	WRITE_ONCE(marked, marked + 1);
}

static void write_alone_in_scope(void)
{
	ASSERT_EXCLUSIVE_WRITER_SCOPED(marked);
	WRITE_ONCE(marked, marked + 1);
}

GUARDED(exclusive_writer_kept, KTHREAD(write_alone), KTHREAD(read_marked));
GUARDED(exclusive_writer_scope_kept, KTHREAD(write_alone_in_scope), KTHREAD(read_marked));

/* The assertion also excuses the plain read that follows it. */
static void read_low_bits(void)
{
	ASSERT_EXCLUSIVE_BITS(marked, 0xf);
	use(marked & 0xf);
}

static void write_high_bits(void)
{
	WRITE_ONCE(marked, READ_ONCE(marked) + 0x10);
}

GUARDED(exclusive_bits_kept, KTHREAD(read_low_bits), KTHREAD(write_high_bits));
