/* SPDX-License-Identifier: GPL-2.0 */
/* Seqlock sections that begin in one function and end in another. */
#ifndef KSAN_SECTIONS_H
#define KSAN_SECTIONS_H

#include "map.h"

/* A call or tail call. */
struct call {
	struct function *caller;
	struct function *callee;	/* NULL if it is not in the image */
	uint64_t target;
	uint32_t next;		/* the offset of the instruction after it */
	bool is_tail;
	bool is_indirect;	/* so it has no callee and no target */
};

/*
 * Annotates each function that holds such a section, and each that an annotated tail call
 * leads to. @calls are all those of the image.
 */
void sections_annotate(struct map *map, const GArray *calls);

#endif
