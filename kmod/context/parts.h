/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The state that each of the folders above keeps for a context. The types are here
 * because struct ksan_context embeds them; only the code that is named writes one.
 */
#ifndef _KSAN_CONTEXT_PARTS_H
#define _KSAN_CONTEXT_PARTS_H

#include "abi/abi.h"
#include "context/stack.h"
#include "lib/clock.h"

/**
 * struct ksan_hb_state - what has happened before a context; for hb/ and inline code
 * @callee: the handshake between a caller and its callee; see the inline macros
 * @floor_cause: what last raised the floor; it may point into a module that is gone
 * @owned_cpu: the time at which it last began to keep others off its CPU
 * @clock: the context's vector clock
 * @release: its last release. A hook runs before the atomic that makes the release, so marked
 *	accesses to its bytes get the release's time.
 * @unfenced_since: the time of the first store that no barrier separates from the next
 *	store to a flag, or 0
 * @last_acquire: the time at which it last acquired a private object
 * @release_size: how many bytes @release is about
 * @has_released: it has released a private object, since its interrupt's callback began
 * @has_polled: likewise, it has read a private flag
 * @switches: its task's count of context switches, at the last ksan_note_switch()
 * @other_tasks: the time up to which other tasks had then released on its CPU
 * @slept_until: the time at which its last sleep ended
 * @sleep: where that was
 */
struct ksan_hb_state {
	unsigned long callee;
	const char *floor_cause;
	u64 owned_cpu;
	struct ksan_clock clock;
	struct {
		const void *object;
		u64 time;
	} release;
	u64 unfenced_since;
	u64 last_acquire;
	u16 release_size;
	bool has_released;
	bool has_polled;
	u32 switches;
	u64 other_tasks;
	u64 slept_until;
	struct ksan_stack sleep;
};

/**
 * struct ksan_running_callback - why a context is running; for hb/
 * @function: the callback or thread function that it is in, or 0
 * @object: the work item or timer that the callback was given, or NULL
 * @origin: the handle of the struct ksan_origin that started it, or 0
 * @may_move: the callback could as well have run on another CPU
 */
struct ksan_running_callback {
	unsigned long function;
	const void *object;
	u32 origin;
	bool may_move;
};

/**
 * struct ksan_recent_stores - a context's last plain stores; for watchpoint/reorder.h
 * @interruptions: ksan_arch_interruptions() at its last store, marked or not
 * @addresses: a ring of their addresses
 * @sites: and of their sites' IDs
 * @last: the index of the newest
 */
struct ksan_recent_stores {
	u64 interruptions;
	unsigned long addresses[KSAN_MAX_REORDERED];
	u32 sites[KSAN_MAX_REORDERED];
	unsigned int last;
};

/**
 * struct ksan_stack_cache - the last stack that a context saved; for sampling/stack_budget.c
 * @sp: the context's hook_sp then
 * @callers: the handle of that stack's callers
 */
struct ksan_stack_cache {
	const void *sp;
	u32 callers;
};

/**
 * struct ksan_trace_cursor - where a context's last basic blocks are; for context/trace.c
 * @cpu: whose ring they are in
 * @count: how many of them ran there
 */
struct ksan_trace_cursor {
	u32 cpu;
	u16 count;
};

#endif
