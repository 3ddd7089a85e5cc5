/* SPDX-License-Identifier: GPL-2.0 */
/*
 * What ksan-probe needs from an architecture: an instruction decoder, module relocations,
 * and the special parts of its kernel. Each architecture implements this header in a
 * folder of its own, such as x86/, and common/machine.h likewise.
 */
#ifndef KSAN_ARCH_H
#define KSAN_ARCH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "abi/probe_list.h"

enum instruction_kind {
	INSTRUCTION_OTHER,
	INSTRUCTION_CALL,	/* a direct call */
	INSTRUCTION_JUMP,	/* a direct jump */
	INSTRUCTION_STACK,	/* it touches only the stack */
	INSTRUCTION_ACCESS,	/* it touches other memory */
};

struct instruction {
	enum instruction_kind kind;
	uint64_t target;	/* of a call or jump; of an access, its displacement as an address */
	uint32_t access;	/* its word in the list, without the offset */
	bool ends_path;		/* the next instruction does not run after it */
	bool calls_pointer;	/* an indirect call */
	bool per_cpu;
	bool locked;		/* an atomic read-modify-write */
	bool may_not_write;	/* a debug register reports a write even if the value stays */
	bool ordinary;		/* compilers use it for plain accesses, and @site describes it */
	uint16_t addresses;	/* a bit for each byte that may be part of an absolute address */
	struct ksan_list_site site;	/* the decoder sets all but the offset and relocations */
};

/* Decodes one part of a function from its start. */
struct decoder;

/* @frame_pointer is whether an earlier part of the function has set up a frame pointer. */
struct decoder *decoder_new(const uint8_t *bytes, size_t size, uint64_t address, bool frame_pointer);
void decoder_free(struct decoder *decoder);

/* Returns false at the end, or at bytes that are not an instruction. */
bool decoder_next(struct decoder *decoder, struct instruction *instruction);
bool decoder_has_frame_pointer(const struct decoder *decoder);

/* @bytes has a bit for each byte of the instruction that may differ in the running kernel. */
void arch_site_set_relocated(struct ksan_list_site *site, unsigned int bytes);

/* Where a module's text and its undefined symbols are linked; relocations must reach both. */
extern const uint64_t arch_module_address;
extern const uint64_t arch_undefined_address;

/* Returns how many bytes an ELF relocation of @type changes, which may be 0. */
size_t arch_relocation_size(unsigned int type);

/* Applies one to @bytes, which are at address @place. @value is the symbol plus the addend. */
void arch_relocate(unsigned int type, uint8_t *bytes, uint64_t place, uint64_t value);

/* The layout of a kernel table in which each entry starts with a pointer to code. */
struct table_format {
	const char *section;
	const char *bounds;	/* its __start and __stop symbols' suffix, if vmlinux merges it */
	unsigned int stride;	/* the size of an entry; 0 ends an array of formats */
	bool absolute;		/* else the pointer is 32 bits, and relative to itself */
	unsigned int length_at;	/* where an entry has the code's length; 0 for one byte */
};

/* The architecture's own tables of code that is patched at run time. */
extern const struct table_format arch_patch_tables[];

/* The layouts that .altinstructions has had, the newest first. */
extern const struct table_format arch_alternative_formats[];

/* Globs on the headers in which every access is marked. Each list of globs ends with NULL. */
extern const char * const arch_marked_headers[];

/* Globs on the functions through which compiled code makes its indirect calls. */
extern const char * const arch_call_thunks[];

/* Where the kernel's build looks for a header, in order, from the top of the source. */
extern const char * const arch_include_directories[];

/* Globs on the source files whose code the handlers of probes and traps run. */
extern const char * const arch_handler_units[];

/* Globs on the assembly functions that touch only the bytes that their caller names. */
extern const char * const arch_exact_assembly[];

#endif
