// SPDX-License-Identifier: GPL-2.0
/* Call stacks as raw addresses, without ksan's own frames. */

#include "arch/arch.h"
#include "memory.h"
#include "record/depot.h"
#include "record/image.h"
#include "record/stack.h"
#include "stats.h"

static struct ksan_depot depot;
static struct ksan_range own_text __read_mostly;

struct walk {
	unsigned long *frames;
	unsigned int count;
	unsigned int interrupted;	/* index of the last interrupted frame, or 0 */
	bool started;
};

static bool add_frame(void *data, unsigned long pc, bool exact)
{
	struct walk *walk = data;

	if (!walk->started) {
		walk->started = pc == walk->frames[0];
		return true;
	}
	if (exact)
		walk->interrupted = walk->count;

	/* The interrupt came during a stall: leave out ksan, and whatever it had called. */
	if (ksan_in_range(&own_text, pc)) {
		if (walk->interrupted)
			walk->count = walk->interrupted;
		walk->interrupted = 0;
		return true;
	}

	walk->frames[walk->count++] = exact ? pc & ~KSAN_FRAME_RETURNS : pc;
	return walk->count < KSAN_MAX_FRAMES;
}

void ksan_stack_save_as(struct ksan_stack *stack, unsigned long pc, unsigned long top,
			unsigned long *scratch)
{
	struct walk walk = { .frames = scratch, .count = 1 };
	bool added;

	scratch[0] = pc;
	ksan_arch_unwind(add_frame, &walk);
	scratch[0] = top;

	stack->pc = top;
	stack->era = ksan_image_era();
	stack->handle = ksan_depot_save(&depot, scratch, walk.count, &added);

	if (added)
		ksan_count(stacks);
	if (!stack->handle)
		ksan_count(dropped_stacks);
	if (walk.count == KSAN_MAX_FRAMES)
		ksan_count(dropped_frames);
}

unsigned int ksan_stack_frames(const struct ksan_stack *stack, const unsigned long **frames,
			       bool *cut)
{
	unsigned int count = ksan_depot_fetch(&depot, stack->handle, frames);

	*cut = !count || count == KSAN_MAX_FRAMES;
	if (count)
		return count;

	*frames = &stack->pc;
	return 1;
}

int ksan_stack_init(void)
{
	unsigned int bucket_mask, pool_mask;
	u32 *buckets = ksan_memory_table(256, sizeof(*buckets), &bucket_mask);
	unsigned long *pool = ksan_memory_table(8, sizeof(*pool), &pool_mask);

	if (!buckets || !pool)
		return -ENOMEM;

	ksan_depot_init(&depot, buckets, bucket_mask + 1, pool, pool_mask + 1);
	own_text = ksan_layout_of(THIS_MODULE).text;
	return 0;
}
