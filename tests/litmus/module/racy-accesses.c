// SPDX-License-Identifier: GPL-2.0
/* Each way to touch memory, and protection that does not suffice. */

#include <linux/atomic.h>
#include <linux/bitops.h>
#include <linux/spinlock.h>
#include <linux/string.h>

#include "litmus.h"

static char bytes[64] __used, spare[64] __used;
static size_t variable_size __used = 40;

static void load_byte(void)
{
	use(bytes[20]);					/* races: read 1 */
}

static void store_byte(void)
{
	bytes[20] = 1;					/* races: write 1 */
}

static void set_constant(void)
{
	memset(bytes, 1, 24);				/* races: write 24 */
}

static void set_variable(void)
{
	memset(bytes, 1, variable_size);		/* races: write 40 */
}

RACY(memset_constant, KTHREAD(set_constant), KTHREAD(load_byte));
RACY(memset_variable, KTHREAD(set_variable), KTHREAD(load_byte));

static void copy_constant_to(void)
{
	memcpy(bytes, spare, 24);			/* races: write 24 */
}

static void copy_constant_from(void)
{
	memcpy(spare, bytes, 24);			/* races: read 24 */
}

static void copy_variable_to(void)
{
	memcpy(bytes, spare, variable_size);		/* races: write 40 */
}

static void copy_variable_from(void)
{
	memcpy(spare, bytes, variable_size);		/* races: read 40 */
}

RACY(memcpy_constant_target, KTHREAD(copy_constant_to), KTHREAD(load_byte));
RACY(memcpy_constant_source, KTHREAD(copy_constant_from), KTHREAD(store_byte));
RACY(memcpy_variable_target, KTHREAD(copy_variable_to), KTHREAD(load_byte));
RACY(memcpy_variable_source, KTHREAD(copy_variable_from), KTHREAD(store_byte));

static void move_constant(void)
{
	memmove(bytes, bytes + 8, 24);			/* races: write 24 */
}

static void move_variable(void)
{
	memmove(bytes, bytes + 8, variable_size);	/* races: write 40 */
}

RACY(memmove_constant, KTHREAD(move_constant), KTHREAD(load_byte));
RACY(memmove_variable, KTHREAD(move_variable), KTHREAD(load_byte));

static struct record {
	long first, middle[4], last;
} record __used, template __used;

static void assign_record(void)
{
	record = template;				/* races: write 48 */
}

static void load_member(void)
{
	use(record.last);				/* races: read 8 */
}

RACY(struct_copy, KTHREAD(assign_record), KTHREAD(load_member));

static struct {
	u8 low:4, high:4;
} nibbles __used;

static void store_low(void)
{
	nibbles.low = 1;				/* races: write 1 */
}

static void store_high(void)
{
	nibbles.high = 2;				/* races: write 1 */
}

RACY(neighbouring_bit_fields, KTHREAD(store_low), KTHREAD(store_high));

/* The two members share byte 7, and the second reaches into the next word. */
static union {
	u64 front;
	struct {
		u8 skipped[7];
		u32 back;
	} __packed;
} straddle __used;

static void store_front(void)
{
	straddle.front = 1;				/* races: write 8 */
}

static void load_back(void)
{
	use(straddle.back);				/* races: read 4 */
}

RACY(one_byte_of_overlap, KTHREAD(store_front), KTHREAD(load_back));

static atomic_t value __used;

static void store_plain(void)
{
	value.counter = 1;				/* races: write 4 */
}

static void load_plain(void)
{
	use(value.counter);				/* races: read 4 */
}

static void load_once(void)
{
	use(READ_ONCE(value.counter));			/* races: read 4 */
}

static void store_once(void)
{
	WRITE_ONCE(value.counter, 2);			/* races: write 4 */
}

static void load_atomic(void)
{
	use(atomic_read(&value));			/* races: read 4 */
}

static void update_atomic(void)
{
	atomic_inc(&value);				/* races: write 4 */
}

RACY(plain_against_read_once, KTHREAD(store_plain), KTHREAD(load_once));
RACY(plain_against_write_once, KTHREAD(load_plain), KTHREAD(store_once));
RACY(plain_against_atomic_read, KTHREAD(store_plain), KTHREAD(load_atomic));
RACY(plain_against_atomic_inc, KTHREAD(load_plain), KTHREAD(update_atomic));

static unsigned long flags __used;

static void load_flags(void)
{
	use(flags);					/* races: read 8 */
}

static void set_flag(void)
{
	set_bit(1, &flags);				/* races: write 8 */
}

static void set_flag_unlocked(void)
{
	__set_bit(2, &flags);				/* races: write 8 */
}

RACY(plain_against_set_bit, KTHREAD(load_flags), KTHREAD(set_flag));
RACY(unlocked_set_bit, KTHREAD(set_flag_unlocked), KTHREAD(set_flag_unlocked));

static DEFINE_SPINLOCK(one_lock);
static DEFINE_SPINLOCK(other_lock);
static DEFINE_RWLOCK(rwlock);
static long total __used;

static void add_under_one(void)
{
	spin_lock(&one_lock);
	total++;					/* races: write 8 */
	spin_unlock(&one_lock);
}

static void add_under_other(void)
{
	spin_lock(&other_lock);
	total++;					/* races: write 8 */
	spin_unlock(&other_lock);
}

RACY(different_locks, KTHREAD(add_under_one), KTHREAD(add_under_other));

static void add_under_read_lock(void)
{
	read_lock(&rwlock);
	total++;					/* races: write 8 */
	read_unlock(&rwlock);
}

RACY(writers_under_read_lock, KTHREAD(add_under_read_lock), KTHREAD(add_under_read_lock));
