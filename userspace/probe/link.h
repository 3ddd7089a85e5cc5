/* SPDX-License-Identifier: GPL-2.0 */
#ifndef KSAN_LINK_H
#define KSAN_LINK_H

#include "binary.h"

/* Gives a module's sections their addresses, and returns the size of its core text. */
uint64_t link_sections(struct binary *binary, Elf *elf);

/* The address of symbol number @index. One that is undefined gets a page of its own. */
uint64_t link_symbol(const struct binary *binary, const GElf_Sym *symbol, unsigned int index);

void link_relocate(struct binary *binary, Elf *elf);

#endif
