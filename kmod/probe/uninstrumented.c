// SPDX-License-Identifier: GPL-2.0

#include "arch/arch.h"
#include "arch/trap.h"
#include "context/current.h"
#include "context/image.h"
#include "probe/uninstrumented.h"
#include "watchpoint/catch.h"
#include "watchpoint/insn_table.h"
#include "watchpoint/shadow.h"

/* Enters the context that the trap stopped. Returns false if there is none, or it is in ksan. */
static bool enter(struct ksan_event *event, struct pt_regs *regs)
{
	unsigned int count = ksan_arch_trapped_count();

	if ((count & NMI_MASK) || !ksan_stack_has_room() ||
	    !ksan_arch_is_kernel_range(event->access.address, event->access.size))
		return false;

	event->context = ksan_context_of(count);
	if (!event->context || event->context->busy)
		return false;

	ksan_context_enter(event->context, NULL);
	event->pc = instruction_pointer(regs);
	event->access.site = ksan_site_id_of_pc(event->shown_pc);
	event->access.type |= KSAN_ACCESS_UNINSTRUMENTED;
	return true;
}

bool ksan_uninstrumented_access(struct ksan_access access, unsigned long end, struct pt_regs *regs,
				struct ksan_stall *stall)
{
	struct ksan_event event = { .access = access, .shown_pc = end };
	bool sign = false;

	if (!enter(&event, regs))
		return false;

	ksan_ring_push(&event.context->ring, end, kernel_stack_pointer(regs));
	if (ksan_regions_apply(&event.context->regions, &event.access.type)) {
		sign = ksan_catch_check(&event);
		ksan_shadow_visit(event.context, &event.access, &event.misses);
		if (stall)
			sign |= ksan_catch_stall(&event, stall);
	}
	ksan_context_leave(event.context);
	return sign || event.misses.count;
}

/* Whether @pc is at the end of @instruction, a string instruction, or at its start. */
static bool is_string_at(const struct ksan_insn *instruction, unsigned long pc)
{
	return !instruction->size && ksan_arch_string_is_at(instruction->end, pc);
}

/*
 * Works out what access has trapped, and returns false if that cannot be told. For an image
 * with no table of instructions, all there is to go by is the register and the value.
 */
static bool describe(struct ksan_event *event, const struct ksan_debugreg_target *target,
		     struct pt_regs *regs)
{
	unsigned long pc = instruction_pointer(regs);
	struct ksan_access *access = &event->access;
	struct ksan_insn found, next;
	bool listed = ksan_insn_find(pc, &found);

	*access = (struct ksan_access) { target->address, target->size };
	event->shown_pc = pc;
	if (!listed) {
		if (target->writes_only || ksan_debugreg_value(target) != target->value)
			access->type = KSAN_ACCESS_WRITE;
		return true;
	}

	/* Either the instruction that ends here or the string instruction after it has trapped. */
	if (found.end == pc && ksan_insn_find(pc + 1, &next) && is_string_at(&next, pc))
		return false;

	if (is_string_at(&found, pc)) {
		found.write = target->writes_only || ksan_arch_string_stored(regs, target->address);
	} else if (found.end == pc) {
		access->address = round_down(access->address, found.size);
		access->size = found.size;
	} else {
		/* The table lacks the instruction, as it was patched in or touches the stack. */
		return false;
	}

	event->shown_pc = found.end;
	access->type = found.write ? KSAN_ACCESS_WRITE : 0;
	if (found.marked)
		access->type |= KSAN_ACCESS_MARKED;
	return true;
}

/* A kprobe's copy of its instruction is in no image, and its own handler has seen the access. */
static bool is_in_uninstrumented_image(unsigned long pc)
{
	const struct ksan_image *image;
	bool uninstrumented;

	rcu_read_lock();
	image = ksan_image_at(pc - 1, ksan_generation());
	uninstrumented = image && !image->instrumented;
	rcu_read_unlock();
	return uninstrumented;
}

/* The instruction before @regs has just touched @target. */
static void trapped(const struct ksan_debugreg_target *target, struct pt_regs *regs)
{
	struct ksan_event event = {};

	if (!ksan_watch_is_armed(&ksan_watchpoints, target->watch_id) ||
	    !is_in_uninstrumented_image(instruction_pointer(regs)) || !describe(&event, target, regs) ||
	    !enter(&event, regs))
		return;

	if (ksan_regions_apply(&event.context->regions, &event.access.type))
		ksan_catch_trapped(&event, target->watch_id);
	ksan_context_leave(event.context);
}

int ksan_uninstrumented_init(void)
{
	ksan_debugreg_init(trapped);
	return 0;
}
