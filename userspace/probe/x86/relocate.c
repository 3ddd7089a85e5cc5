// SPDX-License-Identifier: GPL-2.0
/* The relocations of x86-64 modules. */

#include <elf.h>
#include <string.h>

#include "../arch.h"

/* Both are in the top 2 GiB, as the kernel's code model requires. */
const uint64_t arch_module_address = 0xffffffffc0000000ULL;
const uint64_t arch_undefined_address = 0xffffffff90000000ULL;

size_t arch_relocation_size(unsigned int type)
{
	if (type == R_X86_64_NONE)
		return 0;
	return type == R_X86_64_64 || type == R_X86_64_PC64 ? 8 : 4;
}

void arch_relocate(unsigned int type, uint8_t *bytes, uint64_t place, uint64_t value)
{
	if (type == R_X86_64_PC32 || type == R_X86_64_PLT32 || type == R_X86_64_PC64)
		value -= place;
	memcpy(bytes, &value, arch_relocation_size(type));
}

void arch_site_set_relocated(struct ksan_list_site *site, unsigned int bytes)
{
	site->relocated = bytes;
}
