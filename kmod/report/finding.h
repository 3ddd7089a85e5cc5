/* SPDX-License-Identifier: GPL-2.0 */
/* A finding is a report or a suspect. It holds raw addresses, and is formatted when read. */
#ifndef _KSAN_REPORT_FINDING_H
#define _KSAN_REPORT_FINDING_H

#include "context/history.h"
#include "context/object.h"
#include "report/access.h"

enum ksan_evidence {
	KSAN_CAUGHT,	/* both accesses were in flight at once */
	KSAN_UNORDERED,	/* nothing can have ordered them */
	KSAN_UNDECIDED,	/* as caught or observed, but what ksan cannot see may excuse it */
	KSAN_NEAR_MISS,	/* unseen code may have ordered them */
	KSAN_CHANGED,	/* the value changed during a stall, and no writer was seen */
	KSAN_OBSERVED,	/* for every kind that is no race */
};

/* What a write that came during the other side's stall did to the value. */
enum ksan_value { KSAN_VALUE_UNKNOWN, KSAN_VALUE_SAME, KSAN_VALUE_CHANGED };

enum ksan_kind {
	KSAN_RACE,	/* or a use after free or a broken assertion, as its accesses' types say */
	KSAN_DOUBLE_LOCK,
	KSAN_BAD_UNLOCK,
	KSAN_DESTROY_LOCKED,
	KSAN_LOCK_ORDER,
	KSAN_LOCK_HELD,
	KSAN_SLEEP_IN_ATOMIC,
	KSAN_CONTEXT_LEAK,
	KSAN_THREAD_LEAK,
};

/**
 * struct ksan_side - one context's part in a finding
 * @access: what it did
 * @stack: where
 * @thread: who it was
 * @locks: the handle of the locks that it held
 * @origin: the handle of its struct ksan_origin
 * @blocks: the handle of its last basic blocks, newest first
 * @initialised: the handle of the struct ksan_stack that initialised the lock in @access
 */
struct ksan_side {
	struct ksan_access access;
	struct ksan_stack stack;
	struct ksan_thread thread;
	u32 locks;
	u32 origin;
	u32 blocks;
	u32 initialised;
};

/**
 * struct ksan_finding - a report or a suspect
 * @kind: an enum ksan_kind
 * @evidence: an enum ksan_evidence
 * @value: an enum ksan_value
 * @nr_sides: more than two only for a lock cycle
 * @more_sides: the handle of the sides after the first two
 * @detail: what happened, in words; NULL for a race
 * @sides: the first two sides
 * @sleep: where the second side slept since the first's access; its pc is 0 if it did not
 * @object: the heap object that a race is in, if its size is not 0
 * @owner: or else the task stack that it is in
 */
struct ksan_finding {
	u8 kind;
	u8 evidence;
	u8 value;
	u16 nr_sides;
	u32 more_sides;
	const char *detail;
	struct ksan_side sides[2];
	struct ksan_stack sleep;
	struct ksan_object object;
	struct ksan_stack_owner owner;
};

/**
 * ksan_finding_side() - get any side of a finding
 * @finding: the finding
 * @index: below its nr_sides
 *
 * Return: the side.
 */
const struct ksan_side *ksan_finding_side(const struct ksan_finding *finding, unsigned int index);

/**
 * ksan_side_initialised() - get the stack that initialised a side's lock
 * @side: the side
 *
 * Return: the stack, whose pc is 0 if there is none.
 */
struct ksan_stack ksan_side_initialised(const struct ksan_side *side);

/**
 * ksan_side_fill() - describe what the caller's own context is doing
 * @side: gets the description
 * @context: that context, which is busy
 * @access: what it does
 * @stack: where
 * @speculative: as for ksan_intern()
 */
void ksan_side_fill(struct ksan_side *side, struct ksan_context *context,
		    const struct ksan_access *access, const struct ksan_stack *stack,
		    bool speculative);

/**
 * ksan_side_capture() - unwind the stack, and then do as ksan_side_fill()
 * @side: gets the description
 * @context: the caller's own, which is busy
 * @access: what it does
 * @pc: where its stack is to start
 */
void ksan_side_capture(struct ksan_side *side, struct ksan_context *context,
		       const struct ksan_access *access, unsigned long pc);

/**
 * ksan_finding_visit_code() - go through every code address in a finding
 * @finding: the finding
 * @visit: called for each. A return address is given less one, so that it is in its image.
 * @data: passed to @visit
 */
void ksan_finding_visit_code(const struct ksan_finding *finding,
			     void (*visit)(unsigned long pc, u32 generation, void *data), void *data);

#endif
