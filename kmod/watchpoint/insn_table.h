/* SPDX-License-Identifier: GPL-2.0 */
/* What ksan-probe has said of the instructions of images that were not rebuilt. */
#ifndef _KSAN_LISTING_H
#define _KSAN_LISTING_H

#include "base/compat.h"
#include "abi/probe_list.h"
#include "report/finding.h"

struct ksan_listing {
	struct list_head node;
	struct ksan_range text;
	const u32 *accesses;
	const struct ksan_list_annotation *doubts;
	unsigned int nr_accesses;
	unsigned int nr_annotations;
};

/* Their callers take turns. A listing is in use until the second returns. */
void ksan_listing_add(struct ksan_listing *listing);
void ksan_listing_remove(struct ksan_listing *listing);

/* The rest are safe in any context. */

/* The first instruction with a memory operand that ends at @pc or after it. */
struct ksan_instruction {
	unsigned long end;
	unsigned int size;	/* 0 for a string instruction */
	bool write;
	bool marked;
	bool masked;		/* it may load more than the source does */
};

bool ksan_listed_instruction(unsigned long pc, struct ksan_instruction *instruction);

/* Whether the source may excuse a side of @finding that is in code that was not rebuilt. */
bool ksan_listing_doubts(const struct ksan_finding *finding);

#endif
