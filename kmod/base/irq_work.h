/* SPDX-License-Identifier: GPL-2.0 */
/* The one way from an access path to a context that may wake a task or start a timer. */
#ifndef _KSAN_BASE_IRQ_WORK_H
#define _KSAN_BASE_IRQ_WORK_H

#include <linux/cpumask.h>
#include <linux/irq_work.h>
#include <linux/smp.h>

/**
 * ksan_queue_irq_work() - queue an irq_work, unless this CPU is going offline
 * @work: the work to run
 *
 * An offline CPU would keep @work pending, and no other CPU could queue it meanwhile.
 * So there the work is left for the next caller to queue.
 *
 * Context: Any.
 */
static inline void ksan_queue_irq_work(struct irq_work *work)
{
	preempt_disable();
	if (cpu_online(smp_processor_id()))
		irq_work_queue(work);
	preempt_enable();
}

#endif
