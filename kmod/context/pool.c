// SPDX-License-Identifier: GPL-2.0
/*
 * A task takes its context from a few spares when it first runs instrumented code, where
 * it may not allocate. A work item tops the spares up, and frees what dead tasks
 * leave behind.
 */

#include <linux/slab.h>
#include <linux/workqueue.h>

#include "base/irq_work.h"
#include "base/memory.h"
#include "base/stats.h"
#include "context/pool.h"

#define NR_SPARES 256

static struct ksan_context *spares[NR_SPARES];	/* taken with xchg() */
static atomic_t nr_spares;
static LLIST_HEAD(retired);

DEFINE_MUTEX(ksan_pool_mutex);

static void free_contexts(struct llist_node *first)
{
	struct ksan_context *context, *next;
	int cpu;

	/* Inline code reads a cached context with preemption on, but never sleeps meanwhile. */
	for_each_possible_cpu(cpu)
		WRITE_ONCE(per_cpu(ksan_cached_context, cpu), ksan_dummy_context);
	synchronize_rcu_tasks();
	synchronize_rcu();

	llist_for_each_entry_safe(context, next, first, retired) {
		kfree(context);
		ksan_add(memory_task_bytes, -(long)sizeof(*context));
	}
}

static void shrink_pool(struct work_struct *work)
{
	struct llist_node *first;

	mutex_lock(&ksan_pool_mutex);
	first = llist_del_all(&retired);
	mutex_unlock(&ksan_pool_mutex);

	if (first)
		free_contexts(first);
}
static DECLARE_DELAYED_WORK(shrink_work, shrink_pool);

static struct ksan_context *new_spare(void)
{
	struct llist_node *node = llist_del_first(&retired);
	struct ksan_context *context;

	lockdep_assert_held(&ksan_pool_mutex);

	if (node) {
		context = llist_entry(node, struct ksan_context, retired);
		ksan_add(memory_task_bytes, -(long)sizeof(*context));
	} else {
		/* kmalloc() aligns a power of two to its size, which the ring needs. */
		context = kmalloc(sizeof(*context), GFP_KERNEL | __GFP_NOWARN);
	}
	if (context)
		ksan_context_reset(context);
	return context;
}

static void refill_pool(struct work_struct *work)
{
	struct ksan_context *context;
	unsigned int i;

	mutex_lock(&ksan_pool_mutex);
	for (i = 0; i < NR_SPARES; i++) {
		if (READ_ONCE(spares[i]))
			continue;
		context = new_spare();
		if (!context)
			break;
		/* Pairs with the xchg() in ksan_pool_take(). */
		smp_store_release(&spares[i], context);
		atomic_inc(&nr_spares);
	}
	mutex_unlock(&ksan_pool_mutex);
}
static DECLARE_WORK(refill_work, refill_pool);

static void queue_refill(struct irq_work *work)
{
	queue_work(system_highpri_wq, &refill_work);
}
static DEFINE_IRQ_WORK(refill_irq_work, queue_refill);

struct ksan_context *ksan_pool_take(void)
{
	struct ksan_context *context = NULL;
	unsigned int i;

	for (i = 0; i < NR_SPARES && !context && atomic_read(&nr_spares) > 0; i++)
		if (READ_ONCE(spares[i]))
			context = xchg(&spares[i], NULL);
	if (context)
		atomic_dec(&nr_spares);
	return context;
}

void ksan_pool_top_up(void)
{
	if (atomic_read(&nr_spares) < NR_SPARES * 7 / 8)
		ksan_queue_irq_work(&refill_irq_work);
}

void ksan_pool_retire(struct ksan_context *context)
{
	llist_add(&context->retired, &retired);
	queue_delayed_work(system_long_wq, &shrink_work, HZ);
}

int ksan_pool_init(void)
{
	if (!ksan_memory_charge(NR_SPARES * sizeof(struct ksan_context)))
		return -ENOMEM;

	refill_pool(NULL);
	return 0;
}

void ksan_pool_exit(void)
{
	struct ksan_context *context, *next;
	unsigned int i;

	irq_work_sync(&refill_irq_work);
	cancel_work_sync(&refill_work);
	cancel_delayed_work_sync(&shrink_work);

	for (i = 0; i < NR_SPARES; i++)
		kfree(spares[i]);
	llist_for_each_entry_safe(context, next, llist_del_all(&retired), retired)
		kfree(context);
}
