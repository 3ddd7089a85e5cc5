/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The code that instrumented functions run inline, as assembler macros that the
 * compiler plugin invokes. None makes a call.
 */
#ifndef _KSAN_X86_INLINE_H
#define _KSAN_X86_INLINE_H

#include <linux/stringify.h>

#ifdef KSAN_HAS_PCPU_HOT
/* Offsets into struct pcpu_hot, which arch/x86/cpu.c asserts. */
#define KSAN_X86_HOT_TASK	0
#define KSAN_X86_HOT_PREEMPT	8
#define KSAN_X86_CURRENT	"%gs:pcpu_hot+" __stringify(KSAN_X86_HOT_TASK) "(%rip)"
#define KSAN_X86_PREEMPT_COUNT	"%gs:pcpu_hot+" __stringify(KSAN_X86_HOT_PREEMPT) "(%rip)"
#else
#define KSAN_X86_CURRENT	"%gs:current_task(%rip)"
#define KSAN_X86_PREEMPT_COUNT	"%gs:__preempt_count(%rip)"
#endif

/* The mask as a signed number, which is what andq takes. */
#define KSAN_X86_LEVEL_MASK	"((" __stringify(KSAN_LEVEL_MASK) " ^ 0x80000000) - 0x80000000)"

/*
 * Sets @context to this CPU's cached context if that is the caller's, else to NULL. The
 * task may migrate at any point, which is harmless, as all that is compared is the task's own.
 */
asm(".macro ksan_find_context context, tmp\n"
	"movq %gs:ksan_cached_context(%rip), \\context\n"
	"movslq " KSAN_X86_PREEMPT_COUNT ", \\tmp\n"
	"andq $" KSAN_X86_LEVEL_MASK ", \\tmp\n"
	"cmpq " __stringify(KSAN_CONTEXT_LEVEL) "(\\context), \\tmp\n"
	"cmoveq " KSAN_X86_CURRENT ", \\tmp\n"
	"cmpq " __stringify(KSAN_CONTEXT_TASK) "(\\context), \\tmp\n"
	"movq $0, \\tmp\n"
	"cmovneq \\tmp, \\context\n"
	".endm");

/* Adds the running function to the ring of @context; see lib/ring.h. */
asm(".macro ksan_push_frame tmp, context, frame\n"
	"movq " __stringify(KSAN_CONTEXT_NEXT) "(\\context), \\tmp\n"
	"movq $.Lksan_entry\\@, (\\tmp)\n"
	".Lksan_entry\\@:\n"
	"movq \\frame, 8(\\tmp)\n"
	"addq $" __stringify(KSAN_FRAME_BYTES) ", \\tmp\n"
	"andq $~" __stringify(KSAN_RING_BYTES) ", \\tmp\n"
	"movq \\tmp, " __stringify(KSAN_CONTEXT_NEXT) "(\\context)\n"
	".endm");

/* The other macros keep up the floor and the release times; see hb/floor.h. */

#define KSAN_X86_CALLEE	__stringify(KSAN_CONTEXT_CALLEE) "(\\context)"
#define KSAN_X86_CAUSE	__stringify(KSAN_CONTEXT_CAUSE) "(\\context)"
#define KSAN_X86_OWNED	__stringify(KSAN_CONTEXT_OWNED) "(\\context)"
#define KSAN_X86_FLOOR	__stringify(KSAN_CONTEXT_FLOOR) "(\\context)"

/* Marks this CPU as having just released something. */
asm(".macro ksan_may_release\n"
	"movq $-1, %gs:ksan_released(%rip)\n"
	".endm");

/* Raises the floor to now, and records the @cause of that. */
asm(".macro ksan_may_acquire tmp, context, cause\n"
	"movq ksan_now(%rip), \\tmp\n"
	"movq \\tmp, " KSAN_X86_FLOOR "\n"
	"movq \\cause, " KSAN_X86_CAUSE "\n"
	".endm");

/* Raises the floor to @time, a register that it overwrites. */
asm(".macro ksan_raise_floor time, context\n"
	"cmpq " KSAN_X86_FLOOR ", \\time\n"
	"cmovbq " KSAN_X86_FLOOR ", \\time\n"
	"movq \\time, " KSAN_X86_FLOOR "\n"
	".endm");

/* The same as ksan_own_cpu() in hb/floor.h. */
asm(".macro ksan_own_cpu tmp, context\n"
	"movq %gs:ksan_released(%rip), \\tmp\n"
	"testq \\tmp, \\tmp\n"
	"cmovsq ksan_now(%rip), \\tmp\n"
	"ksan_raise_floor \\tmp, \\context\n"
	"movq ksan_now(%rip), \\tmp\n"
	"movq \\tmp, " KSAN_X86_OWNED "\n"
	".endm");

/* Raises the floor to the time at which the context last began to own its CPU. */
asm(".macro ksan_cpu_read tmp, context\n"
	"movq " KSAN_X86_OWNED ", \\tmp\n"
	"ksan_raise_floor \\tmp, \\context\n"
	".endm");

asm(".macro ksan_get_floor floor, context\n"
	"movq " KSAN_X86_FLOOR ", \\floor\n"
	".endm");

/*
 * A handshake tells a call between instrumented functions from one through unseen code.
 * The caller leaves its callee's address in the context, and the callee leaves the
 * complement of that when it returns. Whichever finds something else raises the floor.
 */
asm(".macro ksan_set_callee tmp, context, callee\n"
	"movq \\callee, " KSAN_X86_CALLEE "\n"
	".endm");

asm(".macro ksan_check_caller tmp, context, callee, cause\n"
	"cmpq \\callee, " KSAN_X86_CALLEE "\n"
	"movq $0, " KSAN_X86_CALLEE "\n"
	"je .Lksan_seen\\@\n"
	"ksan_may_acquire \\tmp, \\context, \\cause\n"
	".Lksan_seen\\@:\n"
	".endm");

asm(".macro ksan_set_returned tmp, context, callee\n"
	"movq \\callee, \\tmp\n"
	"notq \\tmp\n"
	"ksan_set_callee \\tmp, \\context, \\tmp\n"
	".endm");

asm(".macro ksan_check_callee tmp, context, callee, cause\n"
	"movq \\callee, \\tmp\n"
	"notq \\tmp\n"
	"ksan_check_caller \\tmp, \\context, \\tmp, \\cause\n"
	".endm");

#endif
