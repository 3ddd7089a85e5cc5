/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _KSAN_KICK_H
#define _KSAN_KICK_H

#include <linux/cpumask.h>
#include <linux/irq_work.h>
#include <linux/smp.h>

/*
 * Has @work run soon, from any context. A CPU that is going down would keep it
 * for as long as it stays so, and no other could queue it. There it is left to
 * the next kick.
 */
static inline void ksan_kick(struct irq_work *work)
{
	preempt_disable();
	if (cpu_online(smp_processor_id()))
		irq_work_queue(work);
	preempt_enable();
}

#endif
