/* SPDX-License-Identifier: GPL-2.0 */
/* Call stacks as raw addresses, without ksan's own frames. All is safe in any context. */
#ifndef _KSAN_CONTEXT_STACK_H
#define _KSAN_CONTEXT_STACK_H

#include "context/image.h"

#define KSAN_MAX_FRAMES 128

/**
 * struct ksan_stack - a call stack
 * @pc: the top frame
 * @callers: the handle of the other frames, which are interned; 0 if they are not known
 * @generation: the module generation, which says what images the frames are in
 */
struct ksan_stack {
	unsigned long pc;
	u32 callers;
	u32 generation;
};

/**
 * ksan_stack_of_pc() - make a stack of one frame
 * @pc: a return address
 *
 * Return: the stack, with no callers.
 */
static inline struct ksan_stack ksan_stack_of_pc(unsigned long pc)
{
	return (struct ksan_stack) { .pc = pc, .generation = ksan_generation() };
}

/**
 * ksan_stack_has_room() - test whether the current stack can take ksan's slow paths
 *
 * Return: false, after counting a skipped check, if they might overflow it.
 */
bool ksan_stack_has_room(void);

/**
 * ksan_stack_save() - unwind the current stack
 * @pc: the return address at which the stack is to start
 * @scratch: room for KSAN_MAX_FRAMES
 * @speculative: no finding needs it yet. The stack then ends at an interrupt's entry,
 *	since the interrupted code is different each time and would fill the depot.
 *
 * Return: the stack, with an empty list of callers if there was no room for them.
 */
struct ksan_stack ksan_stack_save(unsigned long pc, unsigned long *scratch, bool speculative);

/**
 * ksan_stack_depth() - count a stack's frames
 * @stack: the stack
 * @cut: set if the real stack had more
 *
 * Return: their number, which is at least 1.
 */
unsigned int ksan_stack_depth(const struct ksan_stack *stack, bool *cut);

/**
 * ksan_stack_frame() - get one frame
 * @stack: the stack
 * @index: 0 for the top
 * @exact: set if the frame was interrupted, and so is no return address
 *
 * Return: its address.
 */
unsigned long ksan_stack_frame(const struct ksan_stack *stack, unsigned int index, bool *exact);

#endif
