// SPDX-License-Identifier: GPL-2.0
/* The module's memory budget, as the containers under test need it. */

#include <linux/mm.h>
#include <linux/sizes.h>

#include "base/memory.h"
#include "support.h"

#define ARENA_BYTES SZ_1M

static void *arena;
static size_t used;

void test_memory_init(struct kunit *test)
{
	arena = test_alloc(test, ARENA_BYTES);
	used = 0;
}

void test_memory_reset(void)
{
	used = 0;
}

void *ksan_memory_take(size_t count, size_t size)
{
	void *memory = arena + used;

	if (count * size > ARENA_BYTES - used)
		return NULL;

	used += PAGE_ALIGN(count * size);
	return memset(memory, 0, count * size);
}

void *ksan_memory_limited_table(unsigned int share, size_t size, size_t limit, unsigned int *mask)
{
	*mask = limit - 1;
	return ksan_memory_take(limit, size);
}
