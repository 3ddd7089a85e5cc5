/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The code at the start of each watched function, as assembler macros that the
 * compiler plugin invokes. It makes no call and takes no branch.
 */
#ifndef _KSAN_X86_ENTRY_H
#define _KSAN_X86_ENTRY_H

#include <linux/stringify.h>
#include <linux/version.h>

#if LINUX_VERSION_CODE >= KERNEL_VERSION(6, 2, 0) && LINUX_VERSION_CODE < KERNEL_VERSION(6, 15, 0)
#define KSAN_X86_CURRENT	"%gs:pcpu_hot(%rip)"
#define KSAN_X86_PREEMPT_COUNT	"%gs:pcpu_hot+8(%rip)"
#else
#define KSAN_X86_CURRENT	"%gs:current_task(%rip)"
#define KSAN_X86_PREEMPT_COUNT	"%gs:__preempt_count(%rip)"
#endif

/*
 * Sets @context to this CPU's cached context if that is ours, else to NULL. The
 * task may migrate at any point: what is compared belongs to the task.
 */
asm(".macro ksan_find_context context, tmp\n"
	"movq %gs:ksan_cached_context(%rip), \\context\n"
	"movslq " KSAN_X86_PREEMPT_COUNT ", \\tmp\n"
	"andq $" __stringify(KSAN_LEVEL_MASK) ", \\tmp\n"
	"cmpq " __stringify(KSAN_CONTEXT_LEVEL) "(\\context), \\tmp\n"
	"cmoveq " KSAN_X86_CURRENT ", \\tmp\n"
	"cmpq " __stringify(KSAN_CONTEXT_TASK) "(\\context), \\tmp\n"
	"movq $0, \\tmp\n"
	"cmovneq \\tmp, \\context\n"
	".endm");

/* Adds the running function to the ring of @context; see record/ring.h. */
asm(".macro ksan_push_frame tmp, context, frame\n"
	"movq " __stringify(KSAN_CONTEXT_NEXT) "(\\context), \\tmp\n"
	"movq $.Lksan_entry\\@, (\\tmp)\n"
	".Lksan_entry\\@:\n"
	"movq \\frame, 8(\\tmp)\n"
	"addq $" __stringify(KSAN_FRAME_BYTES) ", \\tmp\n"
	"andq $~" __stringify(KSAN_RING_BYTES) ", \\tmp\n"
	"movq \\tmp, " __stringify(KSAN_CONTEXT_NEXT) "(\\context)\n"
	".endm");

#endif
