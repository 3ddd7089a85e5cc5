/* SPDX-License-Identifier: GPL-2.0 */
/* What control.c knows of a case. once.h says how to write one. */
#ifndef _ONCE_CASE_H
#define _ONCE_CASE_H

#include <linux/compiler.h>
#include <linux/types.h>

#define MAX_SIDES 16

enum once_order {
	TOGETHER,	/* the sides start at once */
	IN_TURN,	/* the second starts at the first step() */
	EITHER_ORDER,	/* likewise, and the case is also run the other way round */
};

struct once_case {
	const char *name;
	const char *family;		/* tells the scripts how to run and judge it */
	void (*side)(unsigned int index, bool waits);
	unsigned int sides;		/* threads, on CPUs 0 and 1 in turn */
	unsigned int steps;		/* that a full run takes, if not one a side, or two */
	enum once_order order;
	bool one_cpu;			/* all threads on CPU 0 */
	void (*setup)(void);		/* ordered before the sides */
	void (*teardown)(void);		/* and after them */
};

enum once_tally { STEPS, ARRIVALS, NR_TALLIES };

/*
 * Adds to a relaxed counter, and returns the sum. ksan would take an atomic, or
 * an ordinary call, to synchronise. This claims to touch no memory.
 */
int tally_unseen(enum once_tally which, int more) __attribute_const__;

#define ONCE_ENTRY(name) static const struct once_case *const name __used __section("once_cases")

#endif
