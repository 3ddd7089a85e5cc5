/* SPDX-License-Identifier: GPL-2.0 */
/* What an architecture provides, beside the entry code of watched functions. */
#ifndef _KSAN_ARCH_H
#define _KSAN_ARCH_H

#include <linux/types.h>

#include "base/compat.h"

/*
 * Calls @visit for each frame of the current stack, innermost first, until it
 * returns false. @exact is set where @pc was interrupted, and so is no return
 * address.
 */
void ksan_arch_unwind(bool (*visit)(void *data, unsigned long pc, bool exact), void *data);

/* Where the kernel's image is, and how far KASLR moved it. */
void ksan_arch_kernel_image(struct ksan_range *range, unsigned long *offset);

/* Covers at least the part of the stack in use that is deeper than the caller. */
struct ksan_range ksan_arch_current_stack(void);

/* Changes whenever the caller is interrupted, preempted or moved to another CPU. */
u64 ksan_arch_interruptions(void);

/* Whether the CPU is QEMU's emulator, which has faults of its own. */
extern bool ksan_emulated;

int ksan_arch_init(void);

/* Calls @patch, which changes kernel code that is in use, and returns its result. May sleep. */
int ksan_arch_patch(int (*patch)(void *data), void *data);

bool ksan_arch_is_module_address(const void *address);

/* Whether reading @address is free of side effects, unlike a device's register. */
bool ksan_arch_is_ram(unsigned long address);

/* False too for a range that is empty, or wraps around. */
static inline bool ksan_arch_is_kernel_range(unsigned long address, unsigned long size)
{
	return (long)address < 0 && address + size > address;
}

#endif
