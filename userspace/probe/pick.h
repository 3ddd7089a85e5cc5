/* SPDX-License-Identifier: GPL-2.0 */
#ifndef KSAN_PICK_H
#define KSAN_PICK_H

#include "map.h"

/* What becomes of an instruction that touches memory and that a pattern matches. */
enum verdict {
	CHOSEN,
	LEFT_STACK,
	LEFT_PER_CPU,
	LEFT_LOCKED,
	LEFT_UNUSUAL,
	LEFT_FORBIDDEN,
	LEFT_ASSEMBLY,
	LEFT_HANDLER,
	LEFT_PATCHED,
	LEFT_FAULTS,
	LEFT_READ_ONLY,
	LEFT_MARKED,
	LEFT_MASKED,
	LEFT_DOUBTED,
	NR_VERDICTS
};

/* The three parts of a list, each in ascending order. */
struct choice {
	GArray *sites;
	GArray *accesses;
	GArray *doubts;
	unsigned int counts[NR_VERDICTS];
};

void pick(struct map *map, struct choice *choice);
void choice_clear(struct choice *choice);

/* Tells the user how many sites there are, and why not more. */
void choice_print(const struct choice *choice, const char *image);

#endif
