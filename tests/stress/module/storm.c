// SPDX-License-Identifier: GPL-2.0
/*
 * NMIs on every CPU, which run instrumented code. An emulator has no PMU for perf
 * to raise them with, so perf's clock overflows and its handler sends them.
 */

#include <linux/delay.h>
#include <linux/module.h>
#include <linux/perf_event.h>
#include <asm/apic.h>
#include <asm/nmi.h>

static unsigned int period_us = 1000;
module_param(period_us, uint, 0400);

static unsigned long nmis;
module_param(nmis, ulong, 0400);

static struct perf_event *event;
static DEFINE_PER_CPU(atomic_t, owed);
static arch_spinlock_t nmi_lock = __ARCH_SPIN_LOCK_UNLOCKED;
static long storm_racy __used;
static long storm_guarded __used;

static noinline void storm_race(void)
{
	storm_racy++;
}

static int storm_nmi(unsigned int type, struct pt_regs *regs)
{
	if (atomic_dec_if_positive(this_cpu_ptr(&owed)) < 0)
		return NMI_DONE;

	data_race(nmis++);	/* a few may be missed */
	storm_race();
	if (arch_spin_trylock(&nmi_lock)) {
		storm_guarded++;
		arch_spin_unlock(&nmi_lock);
	}
	return NMI_HANDLED;
}

/* A CPU keeps one NMI pending while it handles another, and merges the rest. */
static void storm_overflow(struct perf_event *event, struct perf_sample_data *data,
			   struct pt_regs *regs)
{
	int cpu;

	for_each_online_cpu(cpu) {
		atomic_add_unless(per_cpu_ptr(&owed, cpu), 1, 3);
		apic->send_IPI_mask(cpumask_of(cpu), NMI_VECTOR);
	}
	storm_race();
}

static int __init storm_init(void)
{
	struct perf_event_attr attr = {
		.type = PERF_TYPE_SOFTWARE,
		.config = PERF_COUNT_SW_CPU_CLOCK,
		.size = sizeof(attr),
		.sample_period = period_us * NSEC_PER_USEC,
	};
	int err = register_nmi_handler(NMI_LOCAL, storm_nmi, 0, "storm");

	if (err)
		return err;

	event = perf_event_create_kernel_counter(&attr, 0, NULL, storm_overflow, NULL);
	if (IS_ERR(event))
		unregister_nmi_handler(NMI_LOCAL, "storm");
	return PTR_ERR_OR_ZERO(event);
}

static void __exit storm_exit(void)
{
	perf_event_release_kernel(event);
	msleep(100);
	unregister_nmi_handler(NMI_LOCAL, "storm");
}

module_init(storm_init);
module_exit(storm_exit);

MODULE_DESCRIPTION("A storm of NMIs, for the stress test of ksan");
MODULE_LICENSE("GPL");
