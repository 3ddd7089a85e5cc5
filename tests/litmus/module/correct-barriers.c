// SPDX-License-Identifier: GPL-2.0
/* Senders with no barrier on some path, or on any, that are ordered all the same. */

#include <linux/atomic.h>
#include <linux/smp.h>

#include "litmus.h"

static long message __used;
static long turns;
static int full __used;

static void send_and_leave_the_barrier(void)
{
	if (smp_load_acquire(&full))	/* pairs with receive() */
		return;
	message++;
	barrier();
	WRITE_ONCE(full, 1);
}

static void receive(void)
{
	use(message);
	smp_store_release(&full, 0);	/* pairs with each sender */
}

static void execute_barrier(void *unused)
{
	smp_mb();	/* on behalf of the sender */
}

static void receive_after_interrupting(void)
{
	if (!READ_ONCE(full))
		return;
	on_each_cpu(execute_barrier, NULL, true);
	receive();
}

CORRECT(barrier_by_interrupt, KTHREAD(send_and_leave_the_barrier),
	KTHREAD(receive_after_interrupting));

static void receive_if_full(void)
{
	if (smp_load_acquire(&full))	/* pairs with each sender */
		receive();
}

CORRECT(interrupt_of_the_sender, KTHREAD(send_and_leave_the_barrier), HARDIRQ(receive_if_full),
	.one_cpu = true);

static void send_or_skip(void)
{
	if (smp_load_acquire(&full))	/* pairs with receive() */
		return;
	if (turns++ % 2) {
		message++;
		smp_wmb();		/* the message before the flag */
	}
	WRITE_ONCE(full, 1);
}

CORRECT(barrier_only_where_needed, KTHREAD(send_or_skip), KTHREAD(receive_if_full));

static void send_with_builtins(void)
{
	if (__atomic_load_n(&full, __ATOMIC_ACQUIRE))
		return;
	message++;
	__atomic_thread_fence(__ATOMIC_RELEASE);
	__atomic_store_n(&full, 1, __ATOMIC_RELAXED);
}

CORRECT(builtin_fence, KTHREAD(send_with_builtins), KTHREAD(receive_if_full));

static int builtin_lock;

static void under_builtin_lock(void)
{
	int free = 0;

	if (!__atomic_compare_exchange_n(&builtin_lock, &free, 1, false, __ATOMIC_ACQUIRE,
					 __ATOMIC_RELAXED))
		return;
	message++;
	__atomic_store_n(&builtin_lock, 0, __ATOMIC_RELEASE);
}

CORRECT(builtin_lock, KTHREAD(under_builtin_lock), KTHREAD(under_builtin_lock));
