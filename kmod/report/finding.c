// SPDX-License-Identifier: GPL-2.0

#include "context/origin.h"
#include "context/trace.h"
#include "lib/intern.h"
#include "report/finding.h"

void ksan_side_fill(struct ksan_side *side, struct ksan_context *context,
		    const struct ksan_access *access, const struct ksan_stack *stack,
		    bool speculative)
{
	side->access = *access;
	side->stack = *stack;
	ksan_thread_of(&side->thread, context);
	side->locks = ksan_locks_save(&context->locks, speculative);
	side->origin = context->callback.origin;
	side->blocks = ksan_trace_save(context, speculative);
	side->initialised = 0;
}

void ksan_side_capture(struct ksan_side *side, struct ksan_context *context,
		       const struct ksan_access *access, unsigned long pc)
{
	struct ksan_stack stack = ksan_stack_save(pc, context->scratch, false);

	ksan_side_fill(side, context, access, &stack, false);
}

const struct ksan_side *ksan_finding_side(const struct ksan_finding *finding, unsigned int index)
{
	const unsigned long *words;

	if (index < ARRAY_SIZE(finding->sides))
		return &finding->sides[index];

	ksan_interned(finding->more_sides, &words);
	return (const struct ksan_side *)words + index - ARRAY_SIZE(finding->sides);
}

struct ksan_stack ksan_side_initialised(const struct ksan_side *side)
{
	const unsigned long *words;

	return ksan_interned(side->initialised, &words) ? *(const struct ksan_stack *)words :
							(struct ksan_stack) {};
}

struct visitor {
	void (*visit)(unsigned long pc, u32 generation, void *data);
	void *data;
};

static void visit_stack(const struct visitor *visitor, struct ksan_stack stack)
{
	unsigned int i;
	bool flag;

	for (i = stack.pc ? ksan_stack_depth(&stack, &flag) : 0; i--;) {
		unsigned long pc = ksan_stack_frame(&stack, i, &flag);

		visitor->visit(flag ? pc : pc - 1, stack.generation, visitor->data);
	}
}

/* Visits every @step-th word of an interned array. */
static void visit_interned(const struct visitor *visitor, u32 handle, unsigned int step, u32 generation)
{
	const unsigned long *words;
	unsigned int count = ksan_interned(handle, &words), i;

	for (i = 0; i < count; i += step)
		visitor->visit(words[i] - 1, generation, visitor->data);
}

void ksan_finding_visit_code(const struct ksan_finding *finding,
			     void (*visit)(unsigned long pc, u32 generation, void *data), void *data)
{
	const struct visitor visitor = { visit, data };
	unsigned int index, i;

	for (index = 0; index < finding->nr_sides; index++) {
		const struct ksan_side *side = ksan_finding_side(finding, index);
		const struct ksan_origin *origin;
		const struct ksan_lock_use *locks;

		visit_stack(&visitor, side->stack);
		visit_stack(&visitor, ksan_side_initialised(side));
		visit_interned(&visitor, side->blocks, 1, side->stack.generation);
		for (i = ksan_locks_saved(side->locks, &locks); i--;)
			visit_stack(&visitor, locks[i].taken);
		for (origin = ksan_origin(side->origin); origin;
		     origin = ksan_origin(origin->previous))
			visit_stack(&visitor, origin->stack);
	}
	visit_stack(&visitor, finding->sleep);
	if (finding->object.size)
		visit_stack(&visitor, finding->object.allocated);
	if (finding->owner.base)
		visit_interned(&visitor, finding->owner.frames,
			     sizeof(struct ksan_frame) / sizeof(long), finding->owner.generation);
}
