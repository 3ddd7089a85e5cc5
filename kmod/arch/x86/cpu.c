// SPDX-License-Identifier: GPL-2.0
/* x86's stacks, page tables and interrupt counters. */

#include <linux/kernel_stat.h>
#include <linux/magic.h>
#include <linux/pgtable.h>
#include <linux/sched/task_stack.h>
#include <linux/uaccess.h>
#include <asm/unwind.h>

#include "abi/abi.h"
#include "abi/x86/inline.h"
#include "arch/arch.h"
#include "arch/x86/compat.h"

#ifdef KSAN_HAS_PCPU_HOT
static_assert(offsetof(struct pcpu_hot, current_task) == KSAN_X86_HOT_TASK);
static_assert(offsetof(struct pcpu_hot, preempt_count) == KSAN_X86_HOT_PREEMPT);
#endif

void ksan_arch_unwind(bool (*visit)(void *data, unsigned long pc, bool exact), void *data)
{
	struct unwind_state state;

	for (unwind_start(&state, current, NULL, NULL); !unwind_done(&state);
	     unwind_next_frame(&state)) {
		unsigned long pc = unwind_get_return_address(&state);

		if (!pc || !visit(data, pc, unwind_get_entry_regs(&state, NULL)))
			break;
	}
}

static bool is_mapped(unsigned long address, pteval_t *flags)
{
	unsigned int level;
	const pte_t *pte = lookup_address(address, &level);

	*flags = pte ? pte_flags(*pte) : 0;
	return *flags & _PAGE_PRESENT;
}

/* _text is not exported, but nothing below it in the kernel's window is mapped. */
void ksan_arch_kernel_image(struct ksan_range *range, unsigned long *offset)
{
	unsigned long text = __START_KERNEL;
	pteval_t flags;

	while (text < MODULES_VADDR && !is_mapped(text, &flags))
		text += PMD_SIZE;

	range->base = text;
	range->size = MODULES_VADDR - text;
	*offset = text - __START_KERNEL;
}

struct ksan_range ksan_arch_current_stack(void)
{
	struct ksan_range task = { (unsigned long)task_stack_page(current), THREAD_SIZE };
	unsigned long sp = current_stack_pointer;

	if (ksan_in_range(&task, sp))
		return task;
	return (struct ksan_range) { sp - IRQ_STACK_SIZE, IRQ_STACK_SIZE + PAGE_SIZE };
}

/* The stacks of interrupts and exceptions have a guard page below them. */
bool ksan_arch_stack_has(unsigned long bytes)
{
	unsigned long sp = current_stack_pointer;
	unsigned long left = sp - (unsigned long)task_stack_page(current);
	pteval_t flags;

	if (left < THREAD_SIZE)
		return left >= bytes;
	return offset_in_page(sp) >= bytes || is_mapped(sp - bytes, &flags);
}

/* A task's stack is aligned to its size, and has a mark at its end. */
bool ksan_arch_is_on_task_stack(unsigned long address)
{
	unsigned long end = round_down(address, THREAD_SIZE), mark;

	return ksan_arch_is_ram(end) && !get_kernel_nofault(mark, (unsigned long *)end) &&
	       mark == STACK_END_MAGIC;
}

/* From the NMIs on, an irq_cpustat_t has only counters: one for each of the system's vectors. */
u64 ksan_arch_interruptions(void)
{
	const void *irqs = raw_cpu_ptr(&irq_stat);
	u32 count = raw_cpu_read(kstat.irqs_sum);
	size_t at;

	for (at = KSAN_X86_FIRST_IRQ_COUNT; at < sizeof(irq_cpustat_t); at += sizeof(count))
		count += READ_ONCE(*(const u32 *)(irqs + at));
	return (u64)(READ_ONCE(current->nvcsw) + READ_ONCE(current->nivcsw)) << 32 | count;
}

bool ksan_arch_is_module_address(const void *address)
{
	return (unsigned long)address >= MODULES_VADDR && (unsigned long)address < MODULES_END;
}

/* Every caching mode but write-back sets one of these two bits. */
bool ksan_arch_is_ram(unsigned long address)
{
	pteval_t flags;

	return is_mapped(address, &flags) && !(flags & (_PAGE_PCD | _PAGE_PWT));
}
