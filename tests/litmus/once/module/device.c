// SPDX-License-Identifier: GPL-2.0
/* Stands for hardware: a device with an interrupt line. Kbuild leaves it uninstrumented. */

#include <linux/device.h>
#include <linux/hrtimer.h>
#include <linux/irq.h>
#include <linux/module.h>
#include <linux/smp.h>

#include "case.h"
#include "device.h"

struct device *fake_device;
int fake_irq;

static struct hrtimer pulse;
static int first_step;

static enum hrtimer_restart raise_irq(struct hrtimer *timer)
{
	if (tally_unseen(STEPS, 0) >= first_step)
		generic_handle_irq(fake_irq);
	hrtimer_forward_now(timer, NSEC_PER_MSEC);
	return HRTIMER_RESTART;
}

static void start_pulse(void *step)
{
	first_step = (long)step;
	hrtimer_start(&pulse, NSEC_PER_MSEC, HRTIMER_MODE_REL_PINNED_HARD);
}

/* A new line each time, or an interrupt left pending would be sent again from any CPU. */
static void start(long step)
{
	fake_irq = irq_alloc_desc(NUMA_NO_NODE);
	irq_set_chip_and_handler(fake_irq, &dummy_irq_chip, handle_simple_irq);
	irq_clear_status_flags(fake_irq, IRQ_NOREQUEST);
	smp_call_function_single(1, start_pulse, (void *)step, true);
}

void fake_device_start(void)
{
	start(0);
}

void fake_device_start_late(void)
{
	start(1);
}

void fake_device_stop(void)
{
	hrtimer_cancel(&pulse);
	irq_free_desc(fake_irq);
}

int fake_device_add(void)
{
	hrtimer_init(&pulse, CLOCK_MONOTONIC, HRTIMER_MODE_REL_PINNED_HARD);
	pulse.function = raise_irq;

	fake_device = root_device_register("once");
	return PTR_ERR_OR_ZERO(fake_device);
}

void fake_device_remove(void)
{
	root_device_unregister(fake_device);
}
