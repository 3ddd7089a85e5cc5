/* SPDX-License-Identifier: GPL-2.0 */
/* The rows of lockless.def: the plain accesses that a lockless interface may make. */
#ifndef KSAN_INSTRUMENT_LOCKLESS_HH
#define KSAN_INSTRUMENT_LOCKLESS_HH

#include "gcc.hh"

enum lockless {
	NOT_LOCKLESS,
	LOCKLESS_MARKED,
	LOCKLESS_IGNORED,
	LOCKLESS_ACQUIRE,	/* ignored, but what the read sees may order the reader */
};

/* What the rows make of the access to @ref in @stmt. Ask after inlining. */
enum lockless lockless_access(const gimple *stmt, tree ref, bool write);

#endif
