/* SPDX-License-Identifier: GPL-2.0 */
#ifndef KSAN_DECODE_H
#define KSAN_DECODE_H

#include <stdbool.h>
#include <stddef.h>

#include <Zydis/Zydis.h>

#include "abi/probe_list.h"

enum instruction_kind {
	INSTRUCTION_OTHER,
	INSTRUCTION_CALL,	/* direct, like a jump */
	INSTRUCTION_JUMP,
	INSTRUCTION_STACK,	/* it touches only the stack */
	INSTRUCTION_ACCESS,
};

struct instruction {
	enum instruction_kind kind;
	uint64_t target;	/* of a call or jump; of an access, its displacement as an address */
	uint32_t access;	/* its word in the list, without the offset */
	bool per_cpu;
	bool locked;
	bool may_not_write;	/* a debug register takes it for a write even if it fails */
	bool ordinary;		/* a compiler makes it of a plain access, and @site describes it */
	uint16_t addresses;	/* a bit for each byte that may be part of an address */
	struct ksan_list_site site;
};

/* Reads one part of a function from its start. */
struct decoder {
	ZydisDecoder zydis;
	const uint8_t *bytes;
	size_t left;
	uint64_t address;
	bool saved_rbp;		/* the last change to the stack was to push it */
	bool frame_pointer;
};

void decoder_start(struct decoder *decoder, const uint8_t *bytes, size_t size, uint64_t address,
		   bool frame_pointer);

/* False at the end, or at bytes that are no instruction. The length is in @site. */
bool decoder_next(struct decoder *decoder, struct instruction *instruction);

#endif
