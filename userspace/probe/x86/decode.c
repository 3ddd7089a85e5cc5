// SPDX-License-Identifier: GPL-2.0
/* What an x86-64 instruction does to memory. */

#include <string.h>

#include <Zydis/Zydis.h>
#include <glib.h>

#include "../arch.h"
#include "masked.h"
#include "speculated.h"

#define LARGEST_SIZE_LOG 6

/* Two loads that GCC has hoisted together are no more than this many bytes of code apart. */
#define NEIGHBOUR_DISTANCE 24

struct decoder {
	ZydisDecoder zydis;
	const uint8_t *start;
	const uint8_t *bytes;
	size_t left;
	uint64_t address;
	ZydisRegister last_pointer;	/* the base of the last load */
	uint64_t last_load;	/* its address */
	bool saved_rbp;		/* the last change to the stack was a push of rbp */
	bool frame_pointer;
};

struct decoder *decoder_new(const uint8_t *bytes, size_t size, uint64_t address, bool frame_pointer)
{
	struct decoder *decoder = g_new(struct decoder, 1);

	*decoder = (struct decoder){
		.start = bytes, .bytes = bytes, .left = size, .address = address,
		.frame_pointer = frame_pointer,
	};
	ZydisDecoderInit(&decoder->zydis, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
	return decoder;
}

void decoder_free(struct decoder *decoder)
{
	g_free(decoder);
}

bool decoder_has_frame_pointer(const struct decoder *decoder)
{
	return decoder->frame_pointer;
}

/*
 * rbp is a frame pointer if rsp is copied to it right after it is pushed. Other code may
 * copy rsp to rbp too, but only after making room for locals.
 */
static void follow_prologue(struct decoder *decoder, const ZydisDecodedInstruction *decoded)
{
	static const uint8_t push_rbp[] = { 0x55 }, copy_rsp[] = { 0x48, 0x89, 0xe5 };

	if (decoded->length == sizeof(copy_rsp) && !memcmp(decoder->bytes, copy_rsp, sizeof(copy_rsp)))
		decoder->frame_pointer |= decoder->saved_rbp;
	else if (decoded->mnemonic == ZYDIS_MNEMONIC_PUSH || decoded->mnemonic == ZYDIS_MNEMONIC_SUB)
		decoder->saved_rbp = *decoder->bytes == *push_rbp;
}

/* Decides without the operands, because they are slow to decode. */
static bool touches_memory(const ZydisDecodedInstruction *decoded)
{
	switch (decoded->meta.category) {
	case ZYDIS_CATEGORY_NOP:
	case ZYDIS_CATEGORY_WIDENOP:
	case ZYDIS_CATEGORY_PREFETCH:
	case ZYDIS_CATEGORY_PREFETCHWT1:
		return false;
	case ZYDIS_CATEGORY_STRINGOP:
	case ZYDIS_CATEGORY_IOSTRINGOP:
		return true;
	default:
		if (decoded->attributes & ZYDIS_ATTRIB_HAS_MODRM)
			return decoded->raw.modrm.mod != 3 && decoded->mnemonic != ZYDIS_MNEMONIC_LEA;
		return decoded->raw.disp.size;
	}
}

static bool is_ordinary(const ZydisDecodedInstruction *decoded)
{
	switch (decoded->mnemonic) {
	case ZYDIS_MNEMONIC_ADC:
	case ZYDIS_MNEMONIC_ADD:
	case ZYDIS_MNEMONIC_AND:
	case ZYDIS_MNEMONIC_CMP:
	case ZYDIS_MNEMONIC_DEC:
	case ZYDIS_MNEMONIC_DIV:
	case ZYDIS_MNEMONIC_IDIV:
	case ZYDIS_MNEMONIC_IMUL:
	case ZYDIS_MNEMONIC_INC:
	case ZYDIS_MNEMONIC_MOV:
	case ZYDIS_MNEMONIC_MOVSX:
	case ZYDIS_MNEMONIC_MOVSXD:
	case ZYDIS_MNEMONIC_MOVZX:
	case ZYDIS_MNEMONIC_MUL:
	case ZYDIS_MNEMONIC_NEG:
	case ZYDIS_MNEMONIC_NOT:
	case ZYDIS_MNEMONIC_OR:
	case ZYDIS_MNEMONIC_ROL:
	case ZYDIS_MNEMONIC_ROR:
	case ZYDIS_MNEMONIC_SAR:
	case ZYDIS_MNEMONIC_SBB:
	case ZYDIS_MNEMONIC_SHL:
	case ZYDIS_MNEMONIC_SHR:
	case ZYDIS_MNEMONIC_SUB:
	case ZYDIS_MNEMONIC_TEST:
	case ZYDIS_MNEMONIC_XOR:
		return true;
	default:
		return decoded->meta.category == ZYDIS_CATEGORY_SETCC ||
		       decoded->meta.category == ZYDIS_CATEGORY_CMOV;
	}
}

static uint8_t register_number(ZydisRegister name)
{
	if (name >= ZYDIS_REGISTER_RAX && name <= ZYDIS_REGISTER_R15)
		return name - ZYDIS_REGISTER_RAX;
	return name == ZYDIS_REGISTER_RIP ? KSAN_LIST_NEXT_PC : KSAN_LIST_NO_REGISTER;
}

static void describe_site(const struct decoder *decoder, const ZydisDecodedInstruction *decoded,
			  const ZydisDecodedOperand *memory, struct instruction *instruction)
{
	struct ksan_list_site *site = &instruction->site;

	site->displacement_at = decoded->raw.disp.offset;
	site->displacement_size = decoded->raw.disp.size / 8;
	site->base = register_number(memory->mem.base);
	site->index = register_number(memory->mem.index);
	site->scale = memory->mem.scale ?: 1;
	site->size = memory->size / 8;
	site->write = !!(memory->actions & ZYDIS_OPERAND_ACTION_MASK_WRITE);
	memcpy(site->bytes, decoder->bytes, decoded->length);

	instruction->target = memory->mem.disp.value;
	if (site->base == KSAN_LIST_NEXT_PC)
		instruction->target += decoder->address + decoded->length;
	if (site->displacement_size == 4 && (int64_t)instruction->target < 0)
		instruction->addresses |= 0xf << site->displacement_at;
	if (decoded->raw.imm[0].size == 32)
		instruction->addresses |= 0xf << decoded->raw.imm[0].offset;
	instruction->ordinary = is_ordinary(decoded) && decoded->address_width == 64 &&
				site->displacement_size <= 4;
}

static uint32_t access_word(const ZydisDecodedInstruction *decoded,
			    const ZydisDecodedOperand *memory, const struct instruction *instruction)
{
	uint32_t size = MIN(g_bit_storage(MAX(memory->size / 8, 1)) - 1, LARGEST_SIZE_LOG);
	uint32_t word = instruction->site.write ? KSAN_LIST_WRITE : 0;
	ZydisInstructionCategory category = decoded->meta.category;

	/* The first memory operand of movs and stos is the one that they write. */
	if (category == ZYDIS_CATEGORY_STRINGOP && instruction->site.write)
		size = KSAN_LIST_STRING;
	else if (!instruction->ordinary && category != ZYDIS_CATEGORY_CALL &&
		 category != ZYDIS_CATEGORY_UNCOND_BR && category != ZYDIS_CATEGORY_PUSH)
		word |= KSAN_LIST_MARKED;	/* only inline assembly has the others */
	if (instruction->locked || instruction->per_cpu)
		word |= KSAN_LIST_MARKED;
	return word | size << KSAN_LIST_SIZE_SHIFT;
}

static bool may_exceed_source(struct decoder *decoder, const ZydisDecodedInstruction *decoded,
			      const ZydisDecodedOperand *operands, const ZydisDecodedOperand *memory)
{
	struct load load = { &decoder->zydis, decoded, operands, memory->size };
	size_t at = decoder->bytes - decoder->start;
	/* An element of a static array has the array's address as its displacement. */
	bool is_variable = memory->mem.base == ZYDIS_REGISTER_RIP ||
			   (decoded->raw.disp.size == 32 && memory->mem.disp.value < 0);
	struct load_place place = {
		.code = decoder->start,
		.size = at + decoder->left,
		.next = at + decoded->length,
		.pointer = is_variable ? ZYDIS_REGISTER_NONE : memory->mem.base,
		.follows_neighbour = memory->mem.base == decoder->last_pointer &&
				     decoder->address - decoder->last_load <= NEIGHBOUR_DISTANCE,
	};

	decoder->last_pointer = memory->mem.base;
	decoder->last_load = decoder->address;
	return load_is_masked(&load, decoder->bytes + decoded->length, decoder->left - decoded->length) ||
	       load_is_speculated(&load, &place);
}

static void describe_access(struct decoder *decoder, const ZydisDecodedInstruction *decoded,
			    const ZydisDecodedOperand *operands, struct instruction *instruction)
{
	const ZydisDecodedOperand *memory = operands, *end = operands + decoded->operand_count;

	while (memory < end && memory->type != ZYDIS_OPERAND_TYPE_MEMORY)
		memory++;
	if (memory == end)
		return;
	if (memory->mem.base == ZYDIS_REGISTER_RSP ||
	    (memory->mem.base == ZYDIS_REGISTER_RBP && decoder->frame_pointer)) {
		instruction->kind = INSTRUCTION_STACK;
		return;
	}
	instruction->kind = INSTRUCTION_ACCESS;
	instruction->per_cpu = memory->mem.segment == ZYDIS_REGISTER_GS ||
			       memory->mem.segment == ZYDIS_REGISTER_FS;
	instruction->locked = decoded->attributes & ZYDIS_ATTRIB_HAS_LOCK ||
			      decoded->mnemonic == ZYDIS_MNEMONIC_XCHG;
	instruction->may_not_write = decoded->mnemonic == ZYDIS_MNEMONIC_CMPXCHG ||
				     decoded->mnemonic == ZYDIS_MNEMONIC_CMPXCHG8B ||
				     decoded->mnemonic == ZYDIS_MNEMONIC_CMPXCHG16B ||
				     decoded->mnemonic == ZYDIS_MNEMONIC_BTS ||
				     decoded->mnemonic == ZYDIS_MNEMONIC_BTR;
	describe_site(decoder, decoded, memory, instruction);
	instruction->access = access_word(decoded, memory, instruction);
	if (instruction->ordinary && !instruction->site.write &&
	    may_exceed_source(decoder, decoded, operands, memory))
		instruction->access |= KSAN_LIST_MASKED;
}

bool decoder_next(struct decoder *decoder, struct instruction *instruction)
{
	ZydisDecodedOperand operands[ZYDIS_MAX_OPERAND_COUNT];
	ZydisDecodedInstruction decoded;
	ZydisDecoderContext context;

	if (ZYAN_FAILED(ZydisDecoderDecodeInstruction(&decoder->zydis, &context, decoder->bytes,
						      decoder->left, &decoded)))
		return false;
	*instruction = (struct instruction){ .site.length = decoded.length };
	instruction->ends_path = decoded.meta.category == ZYDIS_CATEGORY_RET ||
				 decoded.meta.category == ZYDIS_CATEGORY_UNCOND_BR;
	instruction->calls_pointer = decoded.meta.category == ZYDIS_CATEGORY_CALL &&
				     !decoded.raw.imm[0].is_relative;
	follow_prologue(decoder, &decoded);
	if (decoded.raw.imm[0].is_relative) {
		instruction->kind = decoded.mnemonic == ZYDIS_MNEMONIC_CALL ? INSTRUCTION_CALL :
									      INSTRUCTION_JUMP;
		instruction->target = decoder->address + decoded.length + decoded.raw.imm[0].value.u;
	} else if (touches_memory(&decoded) &&
		   ZYAN_SUCCESS(ZydisDecoderDecodeOperands(&decoder->zydis, &context, &decoded,
							   operands, decoded.operand_count))) {
		describe_access(decoder, &decoded, operands, instruction);
	}
	decoder->bytes += decoded.length;
	decoder->left -= decoded.length;
	decoder->address += decoded.length;
	return true;
}
