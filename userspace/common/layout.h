/* SPDX-License-Identifier: GPL-2.0 */
/* Computes where the kernel's module loader places a module's code. */
#ifndef KSAN_LAYOUT_H
#define KSAN_LAYOUT_H

#include <gelf.h>

#include "image.h"

/* Where the kernel puts the code of one part of a module. */
struct layout {
	GArray *sections;	/* ranges of offsets from the base; items are addresses in the file */
	uint64_t size;
};

/**
 * layout_part() - lay out one part of a module as the loader would
 * @elf: the module
 * @part: PART_CORE or PART_INIT
 *
 * Return: the layout, whose sections the caller must free.
 */
struct layout layout_part(Elf *elf, enum part part);

/**
 * layout_fits() - check a layout against the running module
 * @layout: the layout from the file
 * @reported: the size that the kernel gave for that part
 *
 * Return: whether the sizes agree, allowing for rounding up to a page.
 */
bool layout_fits(const struct layout *layout, uint64_t reported);

#endif
