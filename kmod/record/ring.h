/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The functions that a context entered last. A ring is aligned to twice the
 * size of its frames, so clearing one bit of its cursor wraps it.
 */
#ifndef _KSAN_RING_H
#define _KSAN_RING_H

#include <linux/compiler.h>
#include <linux/string.h>

#include "hooks/abi.h"

#define KSAN_RING_FRAMES	(KSAN_RING_BYTES / KSAN_FRAME_BYTES)
#define KSAN_RING_ALIGN		(2 * KSAN_RING_BYTES)

struct ksan_frame {
	unsigned long pc;
	unsigned long cfa;	/* the stack pointer before the call */
};

/* Only its context writes a ring. Others may read it, and see one frame torn. */
struct ksan_ring {
	struct ksan_frame frames[KSAN_RING_FRAMES];
	struct ksan_frame *next;
};

static inline void ksan_ring_init(struct ksan_ring *ring)
{
	memset(ring->frames, 0, sizeof(ring->frames));
	WRITE_ONCE(ring->next, &ring->frames[0]);
}

/* The frame entered @age entries before the newest; its pc is 0 if there is none. */
static inline struct ksan_frame ksan_ring_frame(const struct ksan_ring *ring,
						const struct ksan_frame *next, unsigned int age)
{
	const struct ksan_frame *frame;

	frame = &ring->frames[(unsigned int)(next - ring->frames - 1 - age) % KSAN_RING_FRAMES];
	return (struct ksan_frame) { READ_ONCE(frame->pc), READ_ONCE(frame->cfa) };
}

#endif
