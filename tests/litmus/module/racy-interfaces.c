// SPDX-License-Identifier: GPL-2.0
/* The kernel's lockless interfaces, used against their contracts. */

#include <linux/circ_buf.h>
#include <linux/kfifo.h>
#include <linux/seqlock.h>
#include <linux/u64_stats_sync.h>

#include "litmus.h"

static DEFINE_KFIFO(fifo, int, 16);

static void skip_as_one_reader(void)
{
	kfifo_skip(&fifo);				/* races: write 4 */
}

static void skip_as_another_reader(void)
{
	kfifo_skip(&fifo);				/* races: write 4 */
}

RACY(kfifo_two_readers, KTHREAD(skip_as_one_reader), KTHREAD(skip_as_another_reader));

static int circle_tail __used;

static void drain_as_one_consumer(void)
{
	circle_tail = CIRC_CNT_TO_END(0, circle_tail, 16);	/* races: write 4 */
}

static void drain_as_another_consumer(void)
{
	circle_tail = CIRC_CNT_TO_END(1, circle_tail, 16);	/* races: write 4 */
}

RACY(circ_buf_two_consumers, KTHREAD(drain_as_one_consumer), KTHREAD(drain_as_another_consumer));

static DEFINE_SEQLOCK(lock);
static long guarded __used;

static void write_guarded(void)
{
	write_seqlock(&lock);
	guarded++;					/* races: write 8 */
	write_sequnlock(&lock);
}

static void read_after_last_check(void)
{
	unsigned int sequence = read_seqbegin(&lock);

	if (read_seqretry(&lock, sequence))
		return;
	use(guarded);
	if (read_seqretry(&lock, sequence))
		return;
	use(guarded);					/* races: read 8 */
}

RACY(seqlock_after_last_check, KTHREAD(write_guarded), KTHREAD(read_after_last_check));

static struct u64_stats_sync stats_sync;
static u64 bytes __used;

static void count_as_one_writer(void)
{
	u64_stats_update_begin(&stats_sync);
	bytes++;					/* races: write 8 */
	u64_stats_update_end(&stats_sync);
}

static void count_as_another_writer(void)
{
	u64_stats_update_begin(&stats_sync);
	bytes++;					/* races: write 8 */
	u64_stats_update_end(&stats_sync);
}

RACY(u64_stats_two_writers, KTHREAD(count_as_one_writer), KTHREAD(count_as_another_writer));
