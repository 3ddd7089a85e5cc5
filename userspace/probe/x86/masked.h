/* SPDX-License-Identifier: GPL-2.0 */
/* Recognises loads that read more bytes than the source code asked for. */
#ifndef KSAN_MASKED_H
#define KSAN_MASKED_H

#include <stdbool.h>
#include <stddef.h>

#include <Zydis/Zydis.h>

struct load {
	const ZydisDecoder *zydis;
	const ZydisDecodedInstruction *decoded;
	const ZydisDecodedOperand *operands;
	unsigned int bits;	/* how many it reads */
};

/* Whether some whole byte that @load reads may go unused. The @left bytes at @next follow it. */
bool load_is_masked(const struct load *load, const uint8_t *next, size_t left);

/* A bit for the 64-bit register that holds @name; 0 if there is none. */
unsigned int register_bit(ZydisRegister name);

#endif
