/* SPDX-License-Identifier: GPL-2.0 */
/* The history of a context is its ring of frames. These functions use the rings of all. */
#ifndef _KSAN_CONTEXT_HISTORY_H
#define _KSAN_CONTEXT_HISTORY_H

#include "context/context.h"

/**
 * struct ksan_stack_owner - the task on whose stack some data lies
 * @base: the stack's lowest address, or 0 if there is no such task
 * @thread: the task
 * @frames: the handle of its history, newest first, by which a local can be named
 * @generation: the module generation of those frames
 */
struct ksan_stack_owner {
	unsigned long base;
	struct ksan_thread thread;
	u32 frames;
	u32 generation;
};

/**
 * ksan_stack_owner_find() - find the task whose stack holds an address, and save its history
 * @address: the address
 * @owner: gets the result
 *
 * Context: Any, but it is slow.
 */
void ksan_stack_owner_find(unsigned long address, struct ksan_stack_owner *owner);

/**
 * ksan_history_forget() - wipe some code from every history, since other code may replace it
 * @text: the code that is being unmapped
 */
void ksan_history_forget(struct ksan_range text);

#endif
