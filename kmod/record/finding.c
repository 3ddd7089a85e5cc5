// SPDX-License-Identifier: GPL-2.0

#include "record/finding.h"
#include "record/origin.h"

void ksan_side_fill(struct ksan_side *side, struct ksan_context *context,
		    const struct ksan_access *access, const struct ksan_stack *stack, bool in_case)
{
	side->access = *access;
	side->stack = *stack;
	ksan_thread_of(&side->thread, context);
	side->locks = ksan_locks_save(&context->locks, in_case);
	side->origin = context->origin;
}

void ksan_side_capture(struct ksan_side *side, struct ksan_context *context,
		       const struct ksan_access *access, unsigned long pc)
{
	struct ksan_stack stack = ksan_stack_save(pc, context->scratch, false);

	ksan_side_fill(side, context, access, &stack, false);
}

void ksan_finding_visit_stacks(const struct ksan_finding *finding,
			       void (*visit)(const struct ksan_stack *stack, void *data), void *data)
{
	const struct ksan_side *side;

	for (side = finding->sides; side < finding->sides + finding->nr_sides; side++) {
		const struct ksan_origin *origin;
		const struct ksan_lock_use *locks;
		unsigned int i;

		visit(&side->stack, data);
		for (i = ksan_locks_saved(side->locks, &locks); i--;)
			visit(&locks[i].taken, data);
		for (origin = ksan_origin(side->origin); origin;
		     origin = ksan_origin(origin->previous))
			visit(&origin->stack, data);
	}
	if (finding->sleep.pc)
		visit(&finding->sleep, data);
	if (finding->object.size)
		visit(&finding->object.allocated, data);
}
