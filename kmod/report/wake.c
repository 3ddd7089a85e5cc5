// SPDX-License-Identifier: GPL-2.0
/* Each CPU has its own irq_work, so that one left pending on a CPU that hangs blocks no other. */

#include <linux/hardirq.h>
#include <linux/percpu.h>

#include "base/irq_work.h"
#include "report/wake.h"

struct waker {
	struct irq_work work;
	call_single_data_t ipi;
	unsigned long sending;	/* two CPUs must not send @ipi at once */
};

static DEFINE_PER_CPU(struct waker, wakers);
static void (*wake_function)(void) __ro_after_init;

static void run_wake(struct irq_work *work)
{
	wake_function();
}

static void wake_here(void *unused)
{
	ksan_queue_irq_work(this_cpu_ptr(&wakers.work));
}

/* irq_work_queue_on() would do, but is not exported. */
static void wake_on(int cpu)
{
	struct waker *waker = per_cpu_ptr(&wakers, cpu);

	if (test_and_set_bit_lock(0, &waker->sending))
		return;

	smp_call_function_single_async(cpu, &waker->ipi);
	clear_bit_unlock(0, &waker->sending);
}

void ksan_wake_readers(bool may_hang)
{
	int cpu;

	preempt_disable();
	/* An NMI may have interrupted the sending of another IPI. */
	if (may_hang && !in_nmi() && num_online_cpus() > 1) {
		for_each_online_cpu(cpu)
			if (cpu != smp_processor_id())
				wake_on(cpu);
	} else {
		wake_here(NULL);
	}
	preempt_enable();
}

void ksan_wake_init(void (*wake)(void))
{
	int cpu;

	wake_function = wake;
	for_each_possible_cpu(cpu) {
		init_irq_work(per_cpu_ptr(&wakers.work, cpu), run_wake);
		INIT_CSD(per_cpu_ptr(&wakers.ipi, cpu), wake_here, NULL);
	}
}

static void do_nothing(void *unused)
{
}

void ksan_wake_exit(void)
{
	int cpu;

	/* A CPU takes its IPIs in order, so after this one none of ksan's is on its way. */
	on_each_cpu(do_nothing, NULL, true);
	for_each_possible_cpu(cpu)
		irq_work_sync(per_cpu_ptr(&wakers.work, cpu));
}
