/* SPDX-License-Identifier: GPL-2.0 */
/*
 * What watched code, the compiler plugin and the module agree on. The plugin
 * includes this too, so it holds nothing but constants.
 */
#ifndef _KSAN_ABI_H
#define _KSAN_ABI_H

/* The type of an access. These are the bits of the kernel's KCSAN_ACCESS_*. */
#define KSAN_ACCESS_WRITE	0x01
#define KSAN_ACCESS_COMPOUND	0x02	/* reads, then writes */
#define KSAN_ACCESS_MARKED	0x04
#define KSAN_ACCESS_ASSERT	0x08
#define KSAN_ACCESS_MASK	0x0f

/* Above them, a hash of the member or variable that is accessed, or zero. */
#define KSAN_GROUP_SHIFT	8
#define KSAN_GROUP_LIMIT	0x7fffff

/* A struct ksan_switch. The site is on while its first byte is zero. */
#define KSAN_SWITCH_BYTES	8

/* A struct ksan_context, as far as a function's entry code touches it. */
#define KSAN_RING_BYTES		2048
#define KSAN_FRAME_BYTES	16
#define KSAN_CONTEXT_NEXT	KSAN_RING_BYTES
#define KSAN_CONTEXT_TASK	(KSAN_RING_BYTES + 8)
#define KSAN_CONTEXT_LEVEL	(KSAN_RING_BYTES + 16)

/* The bits of preempt_count() that tell the contexts of one CPU apart. */
#define KSAN_LEVEL_MASK		0xff0100

#endif
