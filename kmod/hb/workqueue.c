// SPDX-License-Identifier: GPL-2.0
/* The table takes no lock, so that limiting or forgetting a queue cannot fail. */

#include <linux/jiffies.h>

#include "base/compat.h"
#include "base/stats.h"
#include "context/object.h"
#include "hb/workqueue.h"
#include "lib/table.h"

#define MAX_QUEUES 2048

/* With WQ_SYSFS, user space may lower max_active at any time. */
#define ORDERING_FLAGS (__WQ_ORDERED | WQ_FREEZABLE | WQ_SYSFS | WQ_BH)

/**
 * struct entry - one workqueue
 * @queue: its address, or NULL in a free way
 * @room: how many more items it can be given before one may have to wait; then negative
 * @has_threads: it is no BH queue
 */
struct entry {
	const struct workqueue_struct *queue;
	atomic_t room;
	bool has_threads;
};

struct set {
	struct entry ways[8];
};

static KSAN_TABLE(struct set) queues __read_mostly;

static struct set *set_of(const struct workqueue_struct *queue)
{
	return ksan_table_set(&queues, hash_ptr(queue, 32));
}

static struct entry *find(const struct workqueue_struct *queue)
{
	return queue ? ksan_set_find(way, set_of(queue), READ_ONCE(way->queue) == queue) : NULL;
}

/* A queue's page is tracked, so that its end is seen even if uninstrumented code destroys it. */
static void count_page(const struct workqueue_struct *queue, int change)
{
	if (queue)
		atomic_add(change, ksan_page_count((unsigned long)queue));
}

void ksan_workqueue_forget(const struct workqueue_struct *queue)
{
	struct entry *entry = find(queue);

	if (entry && cmpxchg(&entry->queue, queue, NULL) == queue)
		count_page(queue, -1);
}

void ksan_workqueues_forget_all(void)
{
	struct entry *entry;
	struct set *set;

	ksan_for_each_set(set, &queues)
		ksan_for_each_way(entry, set)
			ksan_workqueue_forget(READ_ONCE(entry->queue));
}

void ksan_workqueue_add(const struct workqueue_struct *queue, unsigned int flags, int max_active)
{
	struct entry *entry;

	if (!queue)
		return;

	ksan_workqueue_forget(queue);
	count_page(queue, 1);
	entry = ksan_set_find(way, set_of(queue), !cmpxchg(&way->queue, NULL, queue));
	if (!entry) {
		entry = ksan_set_any(set_of(queue), jiffies);
		count_page(xchg(&entry->queue, queue), -1);
		ksan_count(dropped_sync_objects);
	}

	/* With room for one, even the first item may follow one that uninstrumented code queued. */
	atomic_set(&entry->room, (flags & ORDERING_FLAGS) || max_active == 1 ? -1 :
									      max_active ?: INT_MAX);
	WRITE_ONCE(entry->has_threads, !(flags & WQ_BH));
}

void ksan_workqueue_limit(const struct workqueue_struct *queue)
{
	struct entry *entry = find(queue);

	if (entry)
		atomic_set(&entry->room, -1);
}

void ksan_workqueue_count_item(const struct workqueue_struct *queue)
{
	struct entry *entry = find(queue);

	if (entry)
		atomic_add_unless(&entry->room, -1, -1);
}

static bool is_plain_system_queue(const struct workqueue_struct *queue)
{
	return !queue || queue == system_wq || queue == system_unbound_wq ||
	       queue == system_percpu_wq || queue == system_dfl_wq ||
	       queue == system_highpri_wq || queue == system_long_wq || queue == system_dfl_long_wq ||
	       queue == system_power_efficient_wq;
}

bool ksan_workqueue_is_concurrent(const struct workqueue_struct *queue)
{
	const struct entry *entry = find(queue);

	return entry ? atomic_read(&entry->room) >= 0 : is_plain_system_queue(queue);
}

bool ksan_workqueue_has_threads(const struct workqueue_struct *queue)
{
	const struct entry *entry = find(queue);

	return entry ? READ_ONCE(entry->has_threads) :
		       is_plain_system_queue(queue) || queue == system_freezable_wq;
}

int ksan_workqueue_init(void)
{
	return ksan_table_init(&queues, 1, MAX_QUEUES);
}
