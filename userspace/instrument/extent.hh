/* SPDX-License-Identifier: GPL-2.0 */
/* The address and size of an access, and whether its memory may be shared. */
#ifndef KSAN_INSTRUMENT_EXTENT_HH
#define KSAN_INSTRUMENT_EXTENT_HH

#include "gcc.hh"

struct extent {
	tree address;
	tree size;
};

/* Whether another context could reach @base, the innermost part of a reference. */
bool object_may_be_shared(tree base);

/* Whether another context could reach what @pointer points to. */
bool may_be_shared(tree pointer);

/*
 * The bytes that the source touches with @ref, an operand of @stmt. False if
 * no other context can touch them, or if they can't be known.
 */
bool extent_of(gimple *stmt, tree ref, bool write, struct extent *extent);

/* The mask that is applied to what @load reads, if that is its only use; else 0. */
unsigned HOST_WIDE_INT mask_after(gimple *load);

#endif
