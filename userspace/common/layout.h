/* SPDX-License-Identifier: GPL-2.0 */
#ifndef KSAN_LAYOUT_H
#define KSAN_LAYOUT_H

#include <gelf.h>

#include "image.h"

/* Where the kernel puts the code of one part of a module. */
struct layout {
	GArray *sections;	/* ranges of offsets from the base; items are addresses in the file */
	uint64_t size;
};

struct layout layout_part(Elf *elf, enum part part);

/* Whether it can be the part whose size the kernel gave as @reported. */
bool layout_fits(const struct layout *layout, uint64_t reported);

#endif
