// SPDX-License-Identifier: GPL-2.0

#include <linux/cpumask.h>
#include <linux/export.h>

#include "hb/floor.h"

#define JUST_NOW	(-1)	/* what the inline code stores */
#define BEING_TIMED	(-2)

atomic64_t ksan_now ____cacheline_aligned;
EXPORT_SYMBOL(ksan_now);

DEFINE_PER_CPU(s64, ksan_released);
EXPORT_PER_CPU_SYMBOL(ksan_released);

void ksan_cpu_may_release(void)
{
	this_cpu_write(ksan_released, JUST_NOW);
}

bool ksan_is_stopper(void)
{
	return current->rt_priority == MAX_RT_PRIO - 1 && (current->flags & PF_KTHREAD) &&
	       in_task() && str_has_prefix(current->comm, "migration/");
}

/*
 * Replaces a CPU's mark with the time. That is read between two swaps, so a release that
 * comes after the read makes the second swap fail, and leaves its mark.
 */
static void time_release(s64 *released)
{
	s64 being_timed = BEING_TIMED - (s64)raw_smp_processor_id() * KSAN_LEVELS -
			  interrupt_context_level();

	if (READ_ONCE(*released) == JUST_NOW && cmpxchg(released, JUST_NOW, being_timed) == JUST_NOW)
		cmpxchg(released, being_timed, atomic64_read(&ksan_now));
}

u64 ksan_time_tick(void)
{
	int cpu;

	preempt_disable();
	for_each_possible_cpu(cpu)
		time_release(per_cpu_ptr(&ksan_released, cpu));
	preempt_enable();
	return atomic64_inc_return(&ksan_now);
}

static u64 last_release(int cpu)
{
	s64 released = READ_ONCE(per_cpu(ksan_released, cpu));

	return released < 0 ? atomic64_read(&ksan_now) : released;
}

void ksan_note_switch(struct ksan_context *context)
{
	const u32 switches = current->nvcsw + current->nivcsw;

	if (in_task() && context->hb.switches != switches) {
		context->hb.switches = switches;
		context->hb.other_tasks = last_release(raw_smp_processor_id());
	}
}

void ksan_own_cpu(struct ksan_context *context)
{
	context->hb.owned_cpu = atomic64_read(&ksan_now);
	ksan_clock_raise(&context->hb.clock, last_release(raw_smp_processor_id()));
}

void ksan_own_cpu_among_tasks(struct ksan_context *context)
{
	context->hb.owned_cpu = atomic64_read(&ksan_now);
	ksan_clock_raise(&context->hb.clock, context->hb.other_tasks);
}

void ksan_floor_after_all_cpus(struct ksan_context *context)
{
	int cpu;

	for_each_possible_cpu(cpu)
		ksan_clock_raise(&context->hb.clock, last_release(cpu));
}
