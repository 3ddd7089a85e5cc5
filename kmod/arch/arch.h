/* SPDX-License-Identifier: GPL-2.0 */
/* What each architecture provides to the module. Its inline code is in abi/. */
#ifndef _KSAN_ARCH_ARCH_H
#define _KSAN_ARCH_ARCH_H

#include <linux/types.h>

#include "base/compat.h"

/**
 * ksan_arch_unwind() - walk the current stack, innermost frame first
 * @visit: called for each frame until it returns false. Its @exact is set if the frame
 *	was interrupted, so that @pc is no return address.
 * @data: passed to @visit
 *
 * Context: Any.
 */
void ksan_arch_unwind(bool (*visit)(void *data, unsigned long pc, bool exact), void *data);

/**
 * ksan_arch_kernel_image() - find the kernel's image
 * @range: gets its addresses
 * @offset: gets how far KASLR moved it
 */
void ksan_arch_kernel_image(struct ksan_range *range, unsigned long *offset);

/**
 * ksan_arch_current_stack() - find the stack in use
 *
 * Return: a range that covers at least the part that is deeper than the caller.
 */
struct ksan_range ksan_arch_current_stack(void);

/**
 * ksan_arch_stack_has() - test how much is left of the stack in use
 * @bytes: at most a page
 *
 * Return: whether the caller can go that much deeper.
 */
bool ksan_arch_stack_has(unsigned long bytes);

/**
 * ksan_arch_is_on_task_stack() - test for the stack of any task
 * @address: a kernel address
 *
 * Return: true if it is on one, and perhaps if its page has been part of one.
 */
bool ksan_arch_is_on_task_stack(unsigned long address);

/**
 * ksan_arch_interruptions() - tell whether the caller has been running undisturbed
 *
 * Return: a value that changes whenever the caller is interrupted, preempted or migrated.
 */
u64 ksan_arch_interruptions(void);

/**
 * ksan_arch_patch() - change kernel code that other CPUs may be running
 * @patch: makes the change
 * @data: passed to @patch
 *
 * Context: May sleep.
 * Return: what @patch returns.
 */
int ksan_arch_patch(int (*patch)(void *data), void *data);

/**
 * ksan_arch_is_module_address() - test for the area in which modules are loaded
 * @address: any address
 *
 * Return: true if it is in that area, whether or not a module is there.
 */
bool ksan_arch_is_module_address(const void *address);

/**
 * ksan_arch_is_ram() - tell memory from a device's register
 * @address: a kernel address
 *
 * Return: true if it is mapped, and reading it has no side effects.
 */
bool ksan_arch_is_ram(unsigned long address);

/**
 * ksan_arch_is_kernel_range() - tell the kernel's addresses from user space's
 * @address: the first byte
 * @size: the number of bytes
 *
 * Return: true if the range is the kernel's, is not empty, and does not wrap around.
 */
static inline bool ksan_arch_is_kernel_range(unsigned long address, unsigned long size)
{
	return (long)address < 0 && address + size > address;
}

int ksan_arch_init(void);

#endif
