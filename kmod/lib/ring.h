/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The functions that a context entered last. A ring is aligned to twice the
 * size of its frames, so clearing one bit of its cursor wraps it.
 */
#ifndef _KSAN_RING_H
#define _KSAN_RING_H

#include <linux/compiler.h>
#include <linux/string.h>

#include "abi/abi.h"

#define KSAN_RING_FRAMES	(KSAN_RING_BYTES / KSAN_FRAME_BYTES)
#define KSAN_RING_ALIGN		(2 * KSAN_RING_BYTES)
#define KSAN_RING_SENTINEL		1UL

struct ksan_frame {
	unsigned long pc;
	unsigned long cfa;	/* the stack pointer before the call */
};

/* Only its context pushes to a ring. Others may clear a frame, or read one that is torn. */
struct ksan_ring {
	struct ksan_frame frames[KSAN_RING_FRAMES];
	struct ksan_frame *next;
};

/**
 * ksan_ring_init() - empty a ring
 * @ring: aligned to KSAN_RING_ALIGN
 */
static inline void ksan_ring_init(struct ksan_ring *ring)
{
	memset(ring->frames, 0, sizeof(ring->frames));
	WRITE_ONCE(ring->next, &ring->frames[0]);
}

/**
 * ksan_ring_push() - add a frame, as the inline macro ksan_push_frame does
 * @ring: the caller's own context's ring
 * @pc: an address in the function
 * @cfa: the stack pointer before the call
 */
static inline void ksan_ring_push(struct ksan_ring *ring, unsigned long pc, unsigned long cfa)
{
	*ring->next = (struct ksan_frame) { pc, cfa };
	WRITE_ONCE(ring->next, (void *)((unsigned long)(ring->next + 1) & ~KSAN_RING_BYTES));
}

/**
 * ksan_ring_frame() - read a frame of any context's ring
 * @ring: the ring
 * @next: its cursor, read once for all the frames
 * @age: 0 for the newest
 *
 * Return: the frame, whose pc is 0 if there is none.
 */
static inline struct ksan_frame ksan_ring_frame(const struct ksan_ring *ring,
						const struct ksan_frame *next, unsigned int age)
{
	unsigned int index = (unsigned int)(next - ring->frames - 1 - age) % KSAN_RING_FRAMES;
	unsigned long pc = READ_ONCE(ring->frames[index].pc);

	return (struct ksan_frame) { pc == KSAN_RING_SENTINEL ? 0 : pc,
				     READ_ONCE(ring->frames[index].cfa) };
}

/**
 * ksan_ring_set_sentinel() - put a sentinel in place of the oldest frame
 * @ring: the caller's own context's ring
 *
 * The next push overwrites it, so ksan_ring_has_sentinel() tells whether there has been one.
 */
static inline void ksan_ring_set_sentinel(struct ksan_ring *ring)
{
	WRITE_ONCE(ring->next->pc, KSAN_RING_SENTINEL);
}

/**
 * ksan_ring_has_sentinel() - test for the sentinel of ksan_ring_set_sentinel()
 * @ring: the caller's own context's ring
 *
 * Return: true if no frame has been pushed since.
 */
static inline bool ksan_ring_has_sentinel(const struct ksan_ring *ring)
{
	return ring->next->pc == KSAN_RING_SENTINEL;
}

#endif
