/* SPDX-License-Identifier: GPL-2.0 */
/* Finds the loads that GCC may have moved ahead of their condition. */
#ifndef KSAN_X86_SPECULATED_H
#define KSAN_X86_SPECULATED_H

#include "masked.h"

/* Where a load is, in one part of a function. */
struct load_place {
	const uint8_t *code;
	size_t size;
	size_t next;		/* the offset after the load */
	ZydisRegister pointer;	/* its base; ZYDIS_REGISTER_NONE if it names a variable */
	bool follows_neighbour;	/* another load through that pointer came just before */
};

bool load_is_speculated(const struct load *load, const struct load_place *place);

#endif
