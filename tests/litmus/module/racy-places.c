// SPDX-License-Identifier: GPL-2.0
/* The same race, in each kind of memory. */

#include <linux/percpu.h>
#include <linux/slab.h>
#include <linux/vmalloc.h>

#include "litmus.h"

static short *heap, *mapped, *on_stack;
static DEFINE_PER_CPU(short, counter);

static int allocate(void)
{
	heap = kzalloc(sizeof(*heap), GFP_KERNEL);
	return heap ? 0 : -ENOMEM;
}

static void release(void)
{
	kfree(heap);
}

static void store_heap(void)
{
	*heap = 1;					/* races: write 2 */
}

static void load_heap(void)
{
	use(*heap);					/* races: read 2 */
}

RACY(heap, KTHREAD(store_heap), KTHREAD(load_heap), .begin = allocate, .end = release);

static int map(void)
{
	mapped = vzalloc(PAGE_SIZE);
	return mapped ? 0 : -ENOMEM;
}

static void unmap(void)
{
	vfree(mapped);
}

static void store_mapped(void)
{
	*mapped = 1;					/* races: write 2 */
}

static void load_mapped(void)
{
	use(*mapped);					/* races: read 2 */
}

RACY(vmalloc, KTHREAD(store_mapped), KTHREAD(load_mapped), .begin = map, .end = unmap);

static void store_local(void)
{
	short local;

	WRITE_ONCE(on_stack, &local);
	local = 1;					/* races: write 2 */
	barrier();
	WRITE_ONCE(on_stack, NULL);
}

static void load_others_local(void)
{
	short *local = READ_ONCE(on_stack);

	if (local)
		use(*local);				/* races: read 2 */
}

RACY(stack, KTHREAD(store_local), KTHREAD(load_others_local));

static void store_own_counter(void)
{
	*this_cpu_ptr(&counter) = 1;			/* races: write 2 */
}

static void load_others_counter(void)
{
	use(per_cpu(counter, 0));			/* races: read 2 */
}

RACY(percpu, KTHREAD(store_own_counter), KTHREAD(load_others_counter));
