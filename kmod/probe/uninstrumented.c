// SPDX-License-Identifier: GPL-2.0

#include <linux/uaccess.h>

#include "arch/arch.h"
#include "arch/trap.h"
#include "watchpoint/catch.h"
#include "context/regions.h"
#include "watchpoint/shadow.h"
#include "probe/uninstrumented.h"
#include "context/image.h"
#include "watchpoint/insn_table.h"

/* A string instruction that is not done traps at its own start. */
#define LONGEST_STRING_INSTRUCTION 3

/* Takes over the context that the trap stopped. False if there is none, or it is in ksan. */
static bool enter(struct ksan_event *event, struct pt_regs *regs)
{
	unsigned int count = ksan_arch_trapped_count();

	if ((count & NMI_MASK) || !ksan_arch_is_kernel_range(event->access.address,
							     event->access.size))
		return false;

	event->context = ksan_context_of(count);
	if (!event->context || event->context->busy)
		return false;

	ksan_context_enter(event->context, NULL);
	event->pc = instruction_pointer(regs);
	event->access.site = ksan_site_id_of_pc(event->top);
	event->access.type |= KSAN_ACCESS_UNINSTRUMENTED;
	return true;
}

bool ksan_stock_access(struct ksan_access access, unsigned long end, struct pt_regs *regs,
		       struct ksan_stall *stall)
{
	struct ksan_event event = { .access = access, .top = end };
	bool sign = false;

	if (!enter(&event, regs))
		return false;

	ksan_ring_push(&event.context->ring, end, kernel_stack_pointer(regs));
	if (ksan_regions_apply(&event.context->regions, &event.access.type)) {
		sign = ksan_caught_check(&event);
		ksan_shadow_visit(event.context, &event.access, &event.misses);
		if (stall)
			sign |= ksan_caught_stall(&event, stall);
	}
	ksan_context_leave(event.context);
	return sign || event.misses.count;
}

u64 ksan_trap_value(const struct ksan_trap_target *target)
{
	u64 value = 0;

	copy_from_kernel_nofault(&value, (const void *)target->address, target->size);
	return value;
}

/* Whether @pc is at the end of @instruction, a string instruction, or at its start. */
static bool is_string_at(const struct ksan_instruction *instruction, unsigned long pc)
{
	return !instruction->size && instruction->end - pc <= LONGEST_STRING_INSTRUCTION;
}

/* With no listing, only the register and the value say anything of the access. */
static bool describe(struct ksan_event *event, const struct ksan_trap_target *target,
		     struct pt_regs *regs)
{
	unsigned long pc = instruction_pointer(regs);
	struct ksan_access *access = &event->access;
	struct ksan_instruction found, next;
	bool listed = ksan_listed_instruction(pc, &found);

	*access = (struct ksan_access) { target->address, target->size };
	event->top = pc;
	if (!listed) {
		if (target->writes_only || ksan_trap_value(target) != target->value)
			access->type = KSAN_ACCESS_WRITE;
		return true;
	}

	/* Either of the two may have trapped. */
	if (found.end == pc && ksan_listed_instruction(pc + 1, &next) && is_string_at(&next, pc))
		return false;

	if (is_string_at(&found, pc)) {
		found.write = target->writes_only || ksan_arch_string_stored(regs, target->address);
	} else if (found.end == pc) {
		access->address = round_down(access->address, found.size);
		access->size = found.size;
	} else {
		/* It was patched in, or is on the stack, and nothing can be said for it. */
		return false;
	}

	event->top = found.end;
	access->type = found.write ? KSAN_ACCESS_WRITE : 0;
	if (found.marked)
		access->type |= KSAN_ACCESS_MARKED;
	return true;
}

/* A kprobe runs a copy of its instruction, outside any image, and has had its own turn. */
static bool is_in_stock_image(unsigned long pc)
{
	const struct ksan_image *image;
	bool stock;

	rcu_read_lock();
	image = ksan_image_at(pc - 1, ksan_image_era());
	stock = image && !image->watched;
	rcu_read_unlock();
	return stock;
}

void ksan_stock_trapped(const struct ksan_trap_target *target, struct pt_regs *regs)
{
	struct ksan_event event = {};

	if (!ksan_watch_is_armed(&ksan_watchpoints, target->ticket) ||
	    !is_in_stock_image(instruction_pointer(regs)) || !describe(&event, target, regs) ||
	    !enter(&event, regs))
		return;

	if (ksan_regions_apply(&event.context->regions, &event.access.type))
		ksan_caught_trapped(&event, target->ticket);
	ksan_context_leave(event.context);
}
