/* SPDX-License-Identifier: GPL-2.0 */
#ifndef KSAN_LAYOUT_H
#define KSAN_LAYOUT_H

#include <gelf.h>

#include "report.h"

/*
 * Returns where the kernel puts the code sections of one part of a module: ranges
 * of offsets from the part's base, whose items are the sections' addresses in @elf.
 */
GArray *layout_part(Elf *elf, enum part part, uint64_t *size);

/* Whether a part of @size bytes can be the one that the kernel called @reported. */
bool layout_fits(uint64_t size, uint64_t reported);

#endif
