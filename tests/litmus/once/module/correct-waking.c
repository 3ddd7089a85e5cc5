// SPDX-License-Identifier: GPL-2.0
/* A wait queue's lock, taken by the driver. That makes each wake-up of this file an acquire. */

#include <linux/wait.h>

#include "once.h"

static DECLARE_WAIT_QUEUE_HEAD(queue);
static atomic_t users;
static int last_use __used;

static void add_user(void)
{
	atomic_set(&users, 1);
}

static void leave_under_lock(void)
{
	spin_lock_irq(&queue.lock);
	expect(atomic_dec_and_test(&users));
	update(last_use);
	spin_unlock_irq(&queue.lock);
}

static void wake_then_take_over(void)
{
	sleep_until(!atomic_read_acquire(&users));
	wake_up_all(&queue);
	update(last_use);
}

CORRECT(waking_waits_for_section, leave_under_lock, wake_then_take_over, .order = IN_TURN,
	.setup = add_user);
