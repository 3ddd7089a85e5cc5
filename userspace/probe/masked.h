/* SPDX-License-Identifier: GPL-2.0 */
#ifndef KSAN_MASKED_H
#define KSAN_MASKED_H

#include <stdbool.h>
#include <stddef.h>

#include <Zydis/Zydis.h>

/* Whether some whole byte of the @bits that @load reads may go unused. The @next bytes follow it. */
bool load_is_masked(const ZydisDecoder *zydis, const ZydisDecodedInstruction *load,
		    const ZydisDecodedOperand *operands, unsigned int bits, const uint8_t *next,
		    size_t left);

#endif
