/* SPDX-License-Identifier: GPL-2.0 */
/*
 * What code built with --trace runs: its basic blocks, each an index into a table,
 * in a ring for each level of each CPU; and which indirect calls go where.
 */
#ifndef _KSAN_TRACE_H
#define _KSAN_TRACE_H

#include "context/context.h"

/* An event that is no block: the task whose pid is in the other bits takes over. */
#define KSAN_TRACE_TASK BIT(31)

struct ksan_call_pair {
	atomic64_t key;
	atomic64_t count;	/* 0 until the rest is filled in */
	unsigned long caller, callee;
	u32 era;
};

/* These three are safe in any context. *@index is the block's own, and 0 at first. */
void ksan_trace_block(u32 *index, unsigned long pc);
void ksan_trace_call(unsigned long caller, unsigned long callee);

/* Puts the last blocks of the caller's own @context in the store, as a stack's callers. */
u32 ksan_trace_save(struct ksan_context *context, bool in_case);

/* Block 0 is none. A block that is still being added has no pc. */
u32 ksan_trace_nr_blocks(void);
struct ksan_stack ksan_trace_block_at(u32 index);

/* The event @age events before the one numbered @end, or 0. */
u32 ksan_trace_end(unsigned int cpu, unsigned int level);
u32 ksan_trace_event(unsigned int cpu, unsigned int level, u32 end, u32 age);

/* NULL past the last. */
const struct ksan_call_pair *ksan_trace_pair(unsigned int index);

int ksan_trace_init(void);

#endif
