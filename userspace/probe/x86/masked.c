// SPDX-License-Identifier: GPL-2.0
/*
 * Loads that are wider than the source asked for. GCC reads several members at
 * once and masks out those between, which another thread is free to write.
 */

#include "masked.h"

#define LOOKAHEAD 6

enum use {
	USE_NONE,
	USE_WHOLE,
	USE_PART,
};

static bool has_zero_byte(uint64_t mask, unsigned int bits)
{
	for (unsigned int shift = 0; shift < bits; shift += 8) {
		if (!(uint8_t)(mask >> shift))
			return true;
	}
	return false;
}

static bool drops_byte(const ZydisDecodedInstruction *decoded, const ZydisDecodedOperand *operands,
		       unsigned int bits)
{
	bool constant = operands[1].type == ZYDIS_OPERAND_TYPE_IMMEDIATE;

	switch (decoded->mnemonic) {
	case ZYDIS_MNEMONIC_AND:
	case ZYDIS_MNEMONIC_TEST:
		if (constant)
			return has_zero_byte(operands[1].imm.value.u, bits);
		return operands[0].type != operands[1].type ||
		       operands[0].reg.value != operands[1].reg.value;
	case ZYDIS_MNEMONIC_SAR:
	case ZYDIS_MNEMONIC_SHR:
		return constant && operands[1].imm.value.u >= 8;
	default:
		return false;
	}
}

unsigned int register_bit(ZydisRegister name)
{
	name = ZydisRegisterGetLargestEnclosing(ZYDIS_MACHINE_MODE_LONG_64, name);
	if (name < ZYDIS_REGISTER_RAX || name > ZYDIS_REGISTER_R15)
		return 0;
	return 1U << (name - ZYDIS_REGISTER_RAX);
}

/* @holders are the registers that have the loaded value. */
static enum use follow(const ZydisDecodedInstruction *decoded, const ZydisDecodedOperand *operands,
		       unsigned int bits, unsigned int *holders)
{
	unsigned int written = 0;

	for (unsigned int i = 0; i < decoded->operand_count_visible; i++) {
		const ZydisDecodedOperand *operand = &operands[i];

		if (operand->type == ZYDIS_OPERAND_TYPE_MEMORY &&
		    (register_bit(operand->mem.base) | register_bit(operand->mem.index)) & *holders)
			return USE_WHOLE;
		if (operand->type != ZYDIS_OPERAND_TYPE_REGISTER)
			continue;
		if (!(operand->actions & ZYDIS_OPERAND_ACTION_MASK_READ)) {
			written |= register_bit(operand->reg.value);
		} else if (register_bit(operand->reg.value) & *holders) {
			if (operand->size < bits || drops_byte(decoded, operands, bits))
				return USE_PART;
			if (decoded->mnemonic != ZYDIS_MNEMONIC_MOV || !written)
				return USE_WHOLE;
			*holders |= written;
			return USE_NONE;
		}
	}
	*holders &= ~written;
	return *holders ? USE_NONE : USE_WHOLE;
}

bool load_is_masked(const struct load *load, const uint8_t *next, size_t left)
{
	const ZydisDecoder *zydis = load->zydis;
	enum use use = USE_NONE;
	unsigned int holders, bits = load->bits;

	/* cmov loads even when the condition is false and the source would not. */
	if (load->decoded->meta.category == ZYDIS_CATEGORY_CMOV)
		return true;
	if (bits == 8 || load->decoded->operand_count_visible < 2)
		return false;
	if (load->decoded->meta.category != ZYDIS_CATEGORY_DATAXFER)
		return drops_byte(load->decoded, load->operands, bits);
	holders = register_bit(load->operands[0].reg.value);
	for (int i = 0; i < LOOKAHEAD && use == USE_NONE; i++) {
		ZydisDecodedOperand later[ZYDIS_MAX_OPERAND_COUNT_VISIBLE] = {};
		ZydisDecodedInstruction decoded;
		ZydisDecoderContext context;

		if (ZYAN_FAILED(ZydisDecoderDecodeInstruction(zydis, &context, next, left, &decoded)) ||
		    decoded.meta.category == ZYDIS_CATEGORY_UNCOND_BR ||
		    decoded.meta.category == ZYDIS_CATEGORY_CALL ||
		    decoded.meta.category == ZYDIS_CATEGORY_RET ||
		    ZYAN_FAILED(ZydisDecoderDecodeOperands(zydis, &context, &decoded, later,
							   decoded.operand_count_visible)))
			break;
		use = follow(&decoded, later, bits, &holders);
		next += decoded.length;
		left -= decoded.length;
	}
	return use == USE_PART;
}
