/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _KSAN_STACK_H
#define _KSAN_STACK_H

#include <linux/bits.h>
#include <linux/types.h>

#define KSAN_MAX_FRAMES 128

/* Every kernel address has this bit. A stored frame lacks it if it was interrupted. */
#define KSAN_FRAME_RETURNS BIT(BITS_PER_LONG - 1)

struct ksan_stack {
	unsigned long pc;	/* the top frame, which is known even if the depot is full */
	u32 handle;
	u32 era;		/* says which images the frames are in */
};

/*
 * Saves the current stack from the frame that will return to @pc, with @top in
 * its place. @scratch has room for KSAN_MAX_FRAMES. Safe in any context.
 */
void ksan_stack_save_as(struct ksan_stack *stack, unsigned long pc, unsigned long top,
			unsigned long *scratch);

/* Returns the number of frames, and sets *@cut if there were more. */
unsigned int ksan_stack_frames(const struct ksan_stack *stack, const unsigned long **frames,
			       bool *cut);

int ksan_stack_init(void);

#endif
