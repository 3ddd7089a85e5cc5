// SPDX-License-Identifier: GPL-2.0
/*
 * GCC may load a value before it tests the condition under which the source does, to avoid
 * a branch or to take the load out of a loop. The value is then thrown away when the
 * condition fails. So a load is surely the source's if its value is used before any other
 * condition is tested, or on every path after one.
 *
 * GCC does this only where the load cannot fault: to a variable, or to two neighbouring
 * members of which the source reads one or the other.
 */

#include "speculated.h"

#define MAX_STEPS 64
#define MAX_PATHS 8

/* Beside the bits of register_bit(). */
#define FLAGS (1U << 16)

struct path {
	size_t at;
	unsigned int holders;	/* the registers that depend on the loaded value */
	unsigned int pointer;	/* the load's base register */
	bool is_truth;		/* the value has been turned into 0 or 1 */
	bool cannot_fault;
	bool conditional;	/* the path has passed a condition that does not depend on it */
};

enum outcome {
	GOES_ON,
	FORKS,
	USED,
	DISCARDED,
	LOST,		/* the value is dead, or cannot be followed */
};

struct operation {
	unsigned int reads;
	unsigned int writes;
	unsigned int addresses;
	bool stores;
};

static struct operation operation_of(const ZydisDecodedInstruction *decoded,
				     const ZydisDecodedOperand *operands)
{
	const ZydisAccessedFlags *flags = decoded->cpu_flags;
	struct operation operation = {};

	for (unsigned int i = 0; i < decoded->operand_count; i++) {
		const ZydisDecodedOperand *operand = &operands[i];
		bool written = operand->actions & ZYDIS_OPERAND_ACTION_MASK_WRITE;

		if (operand->type == ZYDIS_OPERAND_TYPE_MEMORY) {
			unsigned int bits = register_bit(operand->mem.base) |
					    register_bit(operand->mem.index);

			if (decoded->mnemonic == ZYDIS_MNEMONIC_LEA)
				operation.reads |= bits;
			else
				operation.addresses |= bits;
			operation.stores |= written;
		} else if (operand->type == ZYDIS_OPERAND_TYPE_REGISTER) {
			if (operand->actions & ZYDIS_OPERAND_ACTION_MASK_READ)
				operation.reads |= register_bit(operand->reg.value);
			if (written)
				operation.writes |= register_bit(operand->reg.value);
		}
	}
	if (flags && flags->tested)
		operation.reads |= FLAGS;
	if (flags && (flags->modified | flags->set_0 | flags->set_1 | flags->undefined))
		operation.writes |= FLAGS;
	/* The usual way to clear a register reads it. */
	if (decoded->mnemonic == ZYDIS_MNEMONIC_XOR && operands[1].type == operands[0].type &&
	    operands[1].reg.value == operands[0].reg.value)
		operation.reads = 0;
	return operation;
}

/* Whether the instruction lets some other value decide if the loaded one matters. */
static bool selects(const ZydisDecodedInstruction *decoded, const struct operation *operation,
		    const struct path *path)
{
	switch (decoded->mnemonic) {
	case ZYDIS_MNEMONIC_AND:
	case ZYDIS_MNEMONIC_OR:
	case ZYDIS_MNEMONIC_TEST:
		return path->is_truth && operation->reads & path->holders &&
		       operation->reads & ~path->holders;
	default:
		return decoded->meta.category == ZYDIS_CATEGORY_CMOV && !(path->holders & FLAGS) &&
		       (operation->reads | operation->writes) & path->holders;
	}
}

static enum outcome step(struct path *path, const ZydisDecodedInstruction *decoded,
			 const ZydisDecodedOperand *operands)
{
	struct operation operation = operation_of(decoded, operands);
	ZydisInstructionCategory category = decoded->meta.category;
	bool depends = operation.reads & path->holders;

	if (category == ZYDIS_CATEGORY_NOP || category == ZYDIS_CATEGORY_WIDENOP)
		return GOES_ON;
	path->cannot_fault |= operation.addresses & path->pointer && !operation.stores;
	if (selects(decoded, &operation, path))
		return path->cannot_fault ? DISCARDED : USED;
	if (operation.addresses & path->holders)
		return USED;
	if (category == ZYDIS_CATEGORY_COND_BR)
		return depends || !path->cannot_fault ? USED : FORKS;
	if (category == ZYDIS_CATEGORY_UNCOND_BR && decoded->raw.imm[0].is_relative) {
		path->at += decoded->raw.imm[0].value.u;
		return GOES_ON;
	}
	if (depends && operation.stores)
		return USED;
	/* GCC moves no load across a call, an atomic or a barrier. */
	if (category == ZYDIS_CATEGORY_CALL || category == ZYDIS_CATEGORY_RET ||
	    category == ZYDIS_CATEGORY_UNCOND_BR || decoded->mnemonic == ZYDIS_MNEMONIC_UD2 ||
	    decoded->attributes & ZYDIS_ATTRIB_HAS_LOCK)
		return LOST;
	path->is_truth |= depends && category == ZYDIS_CATEGORY_SETCC;
	path->holders = depends ? path->holders | operation.writes : path->holders & ~operation.writes;
	return path->holders ? GOES_ON : LOST;
}

bool load_is_speculated(const struct load *load, const struct load_place *place)
{
	struct path paths[MAX_PATHS] = { {
		.at = place->next,
		.holders = operation_of(load->decoded, load->operands).writes,
		.pointer = register_bit(place->pointer),
		.cannot_fault = place->pointer == ZYDIS_REGISTER_NONE || place->follows_neighbour,
	} };
	const uint8_t *code = place->code;
	size_t size = place->size;
	unsigned int count = 1;

	for (int steps = 0; count; steps++) {
		ZydisDecodedOperand operands[ZYDIS_MAX_OPERAND_COUNT];
		struct path *path = &paths[count - 1];
		ZydisDecodedInstruction decoded;
		enum outcome outcome = LOST;

		if (steps < MAX_STEPS && path->at < size &&
		    ZYAN_SUCCESS(ZydisDecoderDecodeFull(load->zydis, code + path->at, size - path->at,
							&decoded, operands))) {
			path->at += decoded.length;
			outcome = step(path, &decoded, operands);
		}
		if (outcome == LOST)
			return path->conditional;
		if (outcome == DISCARDED || (outcome == FORKS && count == MAX_PATHS))
			return true;
		if (outcome == USED)
			count--;
		if (outcome == FORKS) {
			path->conditional = true;
			paths[count++] = *path;
			path->at += decoded.raw.imm[0].value.u;
		}
	}
	return false;
}
