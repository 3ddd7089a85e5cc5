// SPDX-License-Identifier: GPL-2.0
/* Plain accesses that are ordered with no lock, or that only look shared. */

#include <linux/percpu.h>
#include <linux/rcupdate.h>
#include <linux/slab.h>

#include "litmus.h"

static long message __used;
static bool full;

static void send_with_barriers(void)
{
	if (READ_ONCE(full))
		return;
	smp_mb();	/* the flag before the message */
	message++;
	smp_wmb();	/* the message before the flag */
	WRITE_ONCE(full, true);
}

static void receive_with_barriers(void)
{
	if (!READ_ONCE(full))
		return;
	smp_rmb();	/* the flag before the message */
	use(message);
	smp_mb();	/* the message before the flag */
	WRITE_ONCE(full, false);
}

CORRECT(barriers, KTHREAD(send_with_barriers), KTHREAD(receive_with_barriers));

static void send_with_release(void)
{
	if (smp_load_acquire(&full))		/* pairs with the receiver */
		return;
	message++;
	smp_store_release(&full, true);		/* pairs with the receiver */
}

static void receive_with_acquire(void)
{
	if (!smp_load_acquire(&full))		/* pairs with the sender */
		return;
	use(message);
	smp_store_release(&full, false);	/* pairs with the sender */
}

CORRECT(release_acquire, KTHREAD(send_with_release), KTHREAD(receive_with_acquire));

struct item {
	long value;
	struct rcu_head rcu;
};

static struct item __rcu *published;
static struct item *parked;

static struct item *new_item(void)
{
	struct item *item = kmalloc(sizeof(*item), GFP_KERNEL);

	if (item)
		item->value = 1;
	return item;
}

static void publish(void)
{
	struct item *old = rcu_replace_pointer(published, new_item(), true);

	if (old)
		kfree_rcu(old, rcu);
}

static void subscribe(void)
{
	struct item *item;

	rcu_read_lock();
	item = rcu_dereference(published);
	if (item)
		use(item->value);
	rcu_read_unlock();
}

static void unpublish(void)
{
	kfree(rcu_replace_pointer(published, NULL, true));
}

CORRECT(rcu, KTHREAD(publish), KTHREAD(subscribe), .end = unpublish);

/* Each side frees what the other allocated, and so gets that memory next. */
static void swap_and_free(void)
{
	struct item *item = xchg(&parked, new_item());

	if (item)
		item->value++;
	barrier();
	kfree(item);
}

static void unpark(void)
{
	kfree(xchg(&parked, NULL));
}

CORRECT(reuse_after_free, KTHREAD(swap_and_free), KTHREAD(swap_and_free), .end = unpark);

static struct {
	u8 a, b, c, d;
} __aligned(4) row __used = { .a = 1, .c = 2 };

static void write_b(void)
{
	row.b++;
}

static void write_d_read_a_c(void)
{
	use(row.a);
	use(row.c);
	row.d++;
}

CORRECT(adjacent_bytes, KTHREAD(write_b), KTHREAD(write_d_read_a_c));

/* The compiler makes this one load of all four bytes. */
static void compare_a_c(void)
{
	use(row.a == 1 && row.c == 2);
}

CORRECT(merged_comparison, KTHREAD(write_b), KTHREAD(compare_a_c));

static struct holder {
	long before;
	u8 a, b, c, d;
} holder = { .a = 1, .c = 2 }, *held __used = &holder;

static void write_held_b(void)
{
	held->b++;
}

/* The same, where the load covers only a part of the object. */
static void compare_held_a_c(void)
{
	use(held->a == 1 && held->c == 2);
}

CORRECT(merged_comparison_of_part, KTHREAD(write_held_b), KTHREAD(compare_held_a_c));

static atomic_t atomic_zero __used;

static void fail_to_exchange_atomic(void)
{
	use(atomic_cmpxchg(&atomic_zero, 1, 2));
}

static void read_atomic_zero(void)
{
	use(atomic_zero.counter);
}

CORRECT(failing_atomic_cmpxchg, KTHREAD(fail_to_exchange_atomic), KTHREAD(read_atomic_zero));

static int zero __used;

static void fail_to_exchange(void)
{
	use(cmpxchg(&zero, 1, 2));
}

static void read_zero(void)
{
	use(zero);
}

CORRECT(failing_cmpxchg, KTHREAD(fail_to_exchange), KTHREAD(read_zero));

static DEFINE_PER_CPU(long, own);

static void count_on_this_cpu(void)
{
	this_cpu_inc(own);
	this_cpu_write(own, this_cpu_read(own) + 1);
}

CORRECT(this_cpu, KTHREAD(count_on_this_cpu), KTHREAD(count_on_this_cpu));
CORRECT(this_cpu_in_interrupt, KTHREAD(count_on_this_cpu), HARDIRQ(count_on_this_cpu),
	.one_cpu = true);

static void count_unpreempted(void)
{
	preempt_disable();
	__this_cpu_inc(own);
	__this_cpu_write(own, __this_cpu_read(own) + 1);
	++*this_cpu_ptr(&own);
	preempt_enable();
}

CORRECT(this_cpu_unpreempted, KTHREAD(count_unpreempted), KTHREAD(count_unpreempted));
