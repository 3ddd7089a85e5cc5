// SPDX-License-Identifier: GPL-2.0
/* Code that invites far more stalls than there is time for. */

#include <linux/rcupdate.h>
#include <linux/spinlock.h>
#include <linux/bit_spinlock.h>

#include "litmus.h"

#define SITES	256

/* If each access of these stalled, one call would outlast any watchdog. */
#define SWEEPS	400

static int cells[SITES] __used;
static unsigned long lock_bits;

/* Each of its sites is a near miss, and no stall there can catch anything. */
static noinline void sweep(void)
{
	bit_spin_lock(0, &lock_bits);
#define CELLS_4(i)	(cells[i]++, cells[(i) + 1]++, cells[(i) + 2]++, cells[(i) + 3]++)
#define CELLS_16(i)	(CELLS_4(i), CELLS_4((i) + 4), CELLS_4((i) + 8), CELLS_4((i) + 12))
#define CELLS_64(i)	(CELLS_16(i), CELLS_16((i) + 16), CELLS_16((i) + 32), CELLS_16((i) + 48))
	CELLS_64(0);
	CELLS_64(64);
	CELLS_64(128);
	CELLS_64(192);
	bit_spin_unlock(0, &lock_bits);
}

SPECIAL(many_sites, KTHREAD(sweep), KTHREAD(sweep));

static void sweep_at_length(void)
{
	unsigned int i;

	for (i = 0; i < SWEEPS; i++)
		sweep();
}

static void sweep_with_irqs_off(void)
{
	local_irq_disable();
	sweep_at_length();
	local_irq_enable();
}

static void sweep_in_rcu(void)
{
	rcu_read_lock();
	sweep_at_length();
	rcu_read_unlock();
}

SPECIAL(long_sections, KTHREAD(sweep_with_irqs_off), KTHREAD(sweep_in_rcu));
