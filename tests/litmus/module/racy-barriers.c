// SPDX-License-Identifier: GPL-2.0
/* Handovers that x86 would get right, and the kernel's memory model does not. */

#include <linux/atomic.h>

#include "litmus.h"

/* Not static, so that only a stall can prove these. */
struct mailbox {
	long message;
	long turns;
	int full;
} litmus_mailbox;

static void send_unfenced(void)
{
	struct mailbox *box = &litmus_mailbox;

	if (smp_load_acquire(&box->full))	/* pairs with the receiver */
		return;
	box->message = 1;			/* races: write 8 */
	barrier();
	WRITE_ONCE(box->full, 1);
}

static void send_unfenced_at_times(void)
{
	struct mailbox *box = &litmus_mailbox;

	if (smp_load_acquire(&box->full))	/* pairs with the receiver */
		return;
	if (box->turns++ % 2)
		box->message = 2;		/* races: write 8 */
	WRITE_ONCE(box->full, 1);
}

static void send_relaxed_builtin(void)
{
	struct mailbox *box = &litmus_mailbox;

	if (__atomic_load_n(&box->full, __ATOMIC_ACQUIRE))
		return;
	box->message++;				/* races: write 8 */
	__atomic_store_n(&box->full, 1, __ATOMIC_RELAXED);
}

static void receive_in_order(void)
{
	struct mailbox *box = &litmus_mailbox;

	if (!smp_load_acquire(&box->full))	/* pairs with nothing, which is the bug */
		return;
	use(box->message);			/* races: read 8 */
	smp_store_release(&box->full, 0);	/* pairs with the sender */
}

RACY(no_write_barrier, KTHREAD(send_unfenced), KTHREAD(receive_in_order), .caught = true);
RACY(no_write_barrier_on_a_branch, KTHREAD(send_unfenced_at_times), KTHREAD(receive_in_order),
	.caught = true);
RACY(relaxed_builtin_store, KTHREAD(send_relaxed_builtin), KTHREAD(receive_in_order),
	.caught = true);

static long counted __used;

static void add_with_builtin(void)
{
	__atomic_fetch_add(&counted, 1, __ATOMIC_RELAXED);	/* races: write 8 */
}

/* The sum keeps the load out of use()'s assembly, where ksan-probe would not watch it. */
static void read_counted(void)
{
	use(counted + 1);					/* races: read 8 */
}

RACY(builtin_against_plain, KTHREAD(add_with_builtin), KTHREAD(read_counted));
