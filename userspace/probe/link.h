/* SPDX-License-Identifier: GPL-2.0 */
/* Links a module at a made-up address, so that it can be read like a vmlinux. */
#ifndef KSAN_LINK_H
#define KSAN_LINK_H

#include <stdint.h>

#include <gelf.h>

struct binary;

/* Applies a module's relocations. Its sections and symbols must have their addresses. */
void link_relocate(Elf *elf, struct binary *binary);

/* Gives a module's sections their addresses, and returns the size of its core text. */
uint64_t link_sections(Elf *elf, struct binary *binary);

/* The address of symbol number @index. One that is undefined gets a page of its own. */
uint64_t link_symbol(const struct binary *binary, const GElf_Sym *symbol, unsigned int index);

#endif
