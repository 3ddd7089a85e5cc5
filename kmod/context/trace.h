/* SPDX-License-Identifier: GPL-2.0 */
/*
 * What code built with --trace runs: its basic blocks, each an index into a table,
 * in a ring for each level of each CPU; and which indirect calls go where.
 */
#ifndef _KSAN_TRACE_H
#define _KSAN_TRACE_H

#include "context/context.h"

/* An event with this bit is no block. The task whose pid is in the other bits runs next. */
#define KSAN_TRACE_TASK BIT(31)

/**
 * struct ksan_call_pair - an indirect call and one of its targets
 * @key: a hash of the rest, or 0 in a free entry
 * @count: how often it was made; 0 until the rest is filled in
 * @caller: the call's return address
 * @callee: the target
 * @generation: the module generation of both
 */
struct ksan_call_pair {
	atomic64_t key;
	atomic64_t count;
	unsigned long caller, callee;
	u32 generation;
};

/**
 * ksan_trace_block() - record that a basic block runs
 * @index: the block's own variable, which is 0 at first and then holds its index
 * @pc: an address in the block
 *
 * Context: Any.
 */
void ksan_trace_block(u32 *index, unsigned long pc);

/**
 * ksan_trace_call() - count an indirect call
 * @caller: its return address
 * @callee: its target
 *
 * Context: Any.
 */
void ksan_trace_call(unsigned long caller, unsigned long callee);

/**
 * ksan_trace_save() - intern the addresses of a context's last blocks, newest first
 * @context: the caller's own, which is busy
 * @speculative: as for ksan_intern()
 *
 * Return: their handle, or 0.
 */
u32 ksan_trace_save(struct ksan_context *context, bool speculative);

/**
 * ksan_trace_nr_blocks() - count the blocks
 *
 * Return: one more than the highest index. No block has index 0.
 */
u32 ksan_trace_nr_blocks(void);

/**
 * ksan_trace_block_at() - get a block's address
 * @index: its index
 *
 * Return: a stack of one frame, whose pc is 0 while the block is being added.
 */
struct ksan_stack ksan_trace_block_at(u32 index);

/**
 * ksan_trace_end() - read a ring's cursor
 * @cpu: the ring's CPU
 * @level: and its enum ksan_level
 *
 * Return: the number that the next event will have.
 */
u32 ksan_trace_end(unsigned int cpu, unsigned int level);

/**
 * ksan_trace_event() - read an event
 * @cpu: the ring's CPU
 * @level: and its enum ksan_level
 * @end: from ksan_trace_end()
 * @age: 0 for the event before @end
 *
 * Return: the event, or 0 if there is none or it has been overwritten.
 */
u32 ksan_trace_event(unsigned int cpu, unsigned int level, u32 end, u32 age);

/**
 * ksan_trace_pair() - step through the indirect calls
 * @index: from 0
 *
 * Return: an entry, which may be free; or NULL after the last.
 */
const struct ksan_call_pair *ksan_trace_pair(unsigned int index);

int ksan_trace_init(void);

#endif
