// SPDX-License-Identifier: GPL-2.0
/* The racy twins of the cases in which ksan must not trust an object, or a workqueue. */

#include <linux/device.h>
#include <linux/workqueue.h>

#include "device.h"
#include "once.h"

/* Its flag has one name, and its address goes to the kernel only as a cookie. */
static struct job {
	int result;
	atomic_t done;
} *job;

static void make_job(void)
{
	job = kzalloc(sizeof(*job), GFP_SURE);
	dev_set_drvdata(fake_device, job);
}

static void free_job(void)
{
	kfree(job);
}

static void finish_then_fill(void)
{
	atomic_set_release(&job->done, 1);
	store(job->result);				/* races: write 4 */
}

static void wait_then_use(void)
{
	sleep_until(atomic_read_acquire(&job->done));
	load(job->result);				/* races: read 4 */
}

RACY(flag_in_slab, finish_then_fill, wait_then_use, .order = IN_TURN, .setup = make_job,
	.teardown = free_job);

static struct workqueue_struct *queue;
static int counter __used;

static void make_wide_queue(void)
{
	queue = alloc_workqueue("once", WQ_PERCPU | WQ_MEM_RECLAIM, 2);
}

static void destroy_queue(void)
{
	destroy_workqueue(queue);
}

static void count_in_work(struct work_struct *work)
{
	store(counter);					/* races: write 4 */
}
static DECLARE_WORK(counting, count_in_work);

static void read_in_work(struct work_struct *work)
{
	await(1);
	load(counter);					/* races: read 4 */
}
static DECLARE_WORK(reading, read_in_work);

static void queue_both(void)
{
	queue_work_on(1, queue, &reading);
	queue_work_on(0, queue, &counting);
	await(2);
}

RACY(queue_with_room, queue_both, nobody, .setup = make_wide_queue, .teardown = destroy_queue);

static int announced __used;

static void write_announced(void)
{
	store(announced);				/* races: write 4 */
}

static void read_after_once_flag(void)
{
	DO_ONCE_LITE(use, 0);
	load(announced);				/* races: read 4 */
}

RACY(beside_once_flag, write_announced, read_after_once_flag, .order = IN_TURN);
