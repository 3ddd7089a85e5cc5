// SPDX-License-Identifier: GPL-2.0

#include <linux/log2.h>
#include <linux/mm.h>
#include <linux/printk.h>
#include <linux/sizes.h>
#include <linux/vmalloc.h>

#include "base/memory.h"
#include "base/params.h"
#include "base/stats.h"

static void *blocks[48];
static unsigned int nr_blocks;
static size_t taken;

static size_t budget(void)
{
	return (size_t)ksan_params.memory_mb * SZ_1M;
}

bool ksan_memory_charge(size_t bytes)
{
	if (bytes > budget() - taken) {
		pr_err("memory_mb=%u is too little for %u CPUs and max_reports=%u: raise it\n",
		       ksan_params.memory_mb, num_possible_cpus(), ksan_params.max_reports);
		return false;
	}

	taken += bytes;
	ksan_add(memory_fixed_bytes, bytes);
	return true;
}

void *ksan_memory_take(size_t count, size_t size)
{
	size_t bytes = PAGE_ALIGN(count * size);

	if (WARN_ON(nr_blocks == ARRAY_SIZE(blocks)) || !ksan_memory_charge(bytes))
		return NULL;

	blocks[nr_blocks] = __vmalloc(bytes, GFP_KERNEL | __GFP_ZERO | __GFP_NOWARN);
	if (!blocks[nr_blocks])
		pr_err("there is no memory for a table of %zu bytes: lower memory_mb\n", bytes);
	return blocks[nr_blocks++];
}

void *ksan_memory_limited_table(unsigned int share, size_t size, size_t limit, unsigned int *mask)
{
	size_t room = min(budget() / share, (budget() - taken) / 2);
	size_t count = rounddown_pow_of_two(max(min(room / size, limit), 1UL));

	*mask = count - 1;
	return ksan_memory_take(count, size);
}

void *ksan_memory_table(unsigned int share, size_t size, unsigned int *mask)
{
	return ksan_memory_limited_table(share, size, SIZE_MAX, mask);
}

void ksan_memory_exit(void)
{
	while (nr_blocks)
		vfree(blocks[--nr_blocks]);
}
