/* SPDX-License-Identifier: GPL-2.0 */
/* Chooses the instructions to probe, and collects the parts of their list. */
#ifndef KSAN_PICK_H
#define KSAN_PICK_H

#include "map.h"

/* Whether an access that a pattern matches is probed, or else why it is left out. */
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
	LEFT_LOCKLESS,
	LEFT_MARKED,
	LEFT_MASKED,
	LEFT_ANNOTATED,
	NR_VERDICTS
};

/* The three parts of a list, each in ascending order. */
struct choice {
	GArray *sites;
	GArray *accesses;
	GArray *annotations;
	unsigned int counts[NR_VERDICTS];
};

void pick(struct map *map, struct choice *choice);
void choice_clear(struct choice *choice);

/* Prints how many sites were chosen, and how many were left out for each reason. */
void choice_print(const struct choice *choice, const char *image);

#endif
