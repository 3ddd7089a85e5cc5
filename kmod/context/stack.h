/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _KSAN_STACK_H
#define _KSAN_STACK_H

#include "context/image.h"

#define KSAN_MAX_FRAMES 128

struct ksan_stack {
	unsigned long pc;	/* the top frame */
	u32 callers;		/* in the store; 0 if they are not known */
	u32 era;		/* says which images the frames are in */
};

/* Safe in any context, like the rest. */
static inline struct ksan_stack ksan_stack_of_pc(unsigned long pc)
{
	return (struct ksan_stack) { .pc = pc, .era = ksan_image_era() };
}

/*
 * The current stack, from the frame that will return to @pc. @scratch has room
 * for KSAN_MAX_FRAMES. A stack that is taken @in_case a report needs it leaves
 * out the code that an interrupt interrupted, which is different each time.
 */
struct ksan_stack ksan_stack_save(unsigned long pc, unsigned long *scratch, bool in_case);

/* Returns the number of frames, and sets *@cut if there were more. */
unsigned int ksan_stack_depth(const struct ksan_stack *stack, bool *cut);

/* *@exact is set if the frame was interrupted, and so is no return address. */
unsigned long ksan_stack_frame(const struct ksan_stack *stack, unsigned int index, bool *exact);

#endif
