// SPDX-License-Identifier: GPL-2.0
/* The constants of x86-64. */

#include <elf.h>

#include "machine.h"

const struct machine target_machine = {
	.name = "x86-64",
	.elf_machine = EM_X86_64,
	.page_size = 4096,
	/* The relocation is for the 32-bit displacement, which ends the instruction. */
	.call_return_offset = 4,
};
