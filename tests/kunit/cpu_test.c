// SPDX-License-Identifier: GPL-2.0
/* The count of interruptions, by which a reordered store is known to be still in flight. */

#include "arch/x86/cpu.c"
#include "support.h"

/* A hypervisor's vectors, such as Hyper-V's, have counters there too. */
static void every_vector_is_an_interruption(struct kunit *test)
{
	unsigned int missed = 0, tried = 0;
	size_t at;

	local_irq_disable();
	for (at = KSAN_X86_FIRST_IRQ_COUNT; at < sizeof(irq_cpustat_t); at += sizeof(u32), tried++) {
		u32 *counter = (void *)this_cpu_ptr(&irq_stat) + at;
		u64 before = ksan_arch_interruptions();

		++*counter;
		missed += ksan_arch_interruptions() == before;
		--*counter;
	}
	local_irq_enable();

	KUNIT_EXPECT_GT(test, tried, 8);
	KUNIT_EXPECT_EQ(test, missed, 0);
}

static struct kunit_case cpu_cases[] = {
	KUNIT_CASE(every_vector_is_an_interruption),
	{}
};

static struct kunit_suite cpu_suite = {
	.name = "cpu",
	.test_cases = cpu_cases,
};

kunit_test_suite(cpu_suite);
