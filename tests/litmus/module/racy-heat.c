// SPDX-License-Identifier: GPL-2.0
/* Races in and around code that is hot enough for its gates to close. */

#include <linux/jiffies.h>
#include <linux/sched.h>
#include <linux/sched/clock.h>

#include "litmus.h"

static unsigned long own_count, next_time;
static int seldom_written, written_last;

/* Nothing tells the compiler which way is the rare one. */
static noinline void store_seldom(void)
{
	own_count++;
	if (time_after(jiffies, next_time)) {
		next_time = jiffies + HZ / 20;
		seldom_written = own_count;	/* races: write 4 */
	}
}

static noinline void load_seldom_written(void)
{
	use(seldom_written);	/* races: read 4 */
}

static int begin_seldom(void)
{
	/* By then the function has long been hot. */
	next_time = jiffies + HZ / 2;
	return 0;
}

RACY(rare_path_of_hot_code, KTHREAD(store_seldom), KTHREAD(load_seldom_written), .begin = begin_seldom);

static noinline void store_after_loop(void)
{
	u64 end = sched_clock() + NSEC_PER_MSEC;

	while (sched_clock() < end)
		own_count++;
	written_last = 1;	/* races: write 4 */
}

static noinline void load_written_last(void)
{
	use(written_last);	/* races: read 4 */
}

RACY(after_hot_loop, KTHREAD(store_after_loop), KTHREAD(load_written_last));
