// SPDX-License-Identifier: GPL-2.0
/* Stands for the core kernel: Kbuild leaves this file uninstrumented. */

#include <linux/spinlock.h>

#include "litmus.h"

static DEFINE_SPINLOCK(lock);

void unwatched_lock(void)
{
	spin_lock(&lock);
}

void unwatched_unlock(void)
{
	spin_unlock(&lock);
}

void unwatched_increment(int *value)
{
	++*value;
}
