// SPDX-License-Identifier: GPL-2.0

#include "arch/arch.h"
#include "base/stats.h"
#include "context/image.h"
#include "context/stack.h"
#include "lib/intern.h"

#define MAX_CALLERS (KSAN_MAX_FRAMES - 1)

/* Every kernel address has this bit. A stored frame lacks it if it was interrupted. */
#define RETURNS BIT(BITS_PER_LONG - 1)

/* The deepest path, from a hook to the unwinder, takes 1.6 KiB, and may be preempted there. */
#define SLOW_PATH_BYTES (IS_ENABLED(CONFIG_KASAN) ? 4096 : 2560)

bool ksan_stack_has_room(void)
{
	if (likely(ksan_arch_stack_has(SLOW_PATH_BYTES)))
		return true;

	ksan_count(dropped_checks);
	return false;
}

struct walk {
	unsigned long top;		/* 0 once it has been passed */
	struct ksan_range own_text;
	unsigned long *callers;
	unsigned int count;
	unsigned int interrupted;	/* index of the last interrupted frame, or 0 */
	bool speculative;
};

static bool add_frame(void *data, unsigned long pc, bool exact)
{
	struct walk *walk = data;

	if (walk->top) {
		if (pc == walk->top)
			walk->top = 0;
		return true;
	}
	if (exact && walk->speculative)
		return false;
	if (exact)
		walk->interrupted = walk->count;

	/* The interrupt came during a stall: leave out ksan, and whatever it had called. */
	if (ksan_in_range(&walk->own_text, pc)) {
		if (walk->interrupted)
			walk->count = walk->interrupted;
		walk->interrupted = 0;
		return true;
	}

	walk->callers[walk->count++] = exact ? pc & ~RETURNS : pc;
	return walk->count < MAX_CALLERS;
}

struct ksan_stack ksan_stack_save(unsigned long pc, unsigned long *scratch, bool speculative)
{
	struct ksan_stack stack = ksan_stack_of_pc(pc);
	struct walk walk = {
		.top = pc,
		.own_text = ksan_layout_of(THIS_MODULE).text,
		.callers = scratch,
		.speculative = speculative,
	};

	ksan_arch_unwind(add_frame, &walk);
	if (!walk.top)
		stack.callers = ksan_intern(scratch, walk.count, speculative);

	/* A full depot costs a finding its callers, but must not cost the finding. */
	if (!stack.callers) {
		ksan_count(dropped_stacks);
		stack.callers = ksan_intern_find(scratch, 0);
	}
	if (walk.count == MAX_CALLERS)
		ksan_count(dropped_frames);
	return stack;
}

unsigned int ksan_stack_depth(const struct ksan_stack *stack, bool *cut)
{
	const unsigned long *callers;
	unsigned int count = ksan_interned(stack->callers, &callers);

	*cut = !count || count == MAX_CALLERS;
	return count + 1;
}

unsigned long ksan_stack_frame(const struct ksan_stack *stack, unsigned int index, bool *exact)
{
	const unsigned long *callers;
	unsigned long frame;

	ksan_interned(stack->callers, &callers);
	frame = index ? callers[index - 1] : stack->pc;
	*exact = !(frame & RETURNS);
	return frame | RETURNS;
}
