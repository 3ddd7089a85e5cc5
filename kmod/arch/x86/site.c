// SPDX-License-Identifier: GPL-2.0
/* The x86 instructions in the lists of ksan-probe. */

#include <linux/uaccess.h>

#include "arch/trap.h"

/* A repeat prefix, a size prefix and the opcode. */
#define LONGEST_STRING_INSTRUCTION 3

bool ksan_arch_site_is_valid(const struct ksan_list_site *site)
{
	return site->length >= 2 && site->length <= sizeof(site->bytes) && !(site->relocated & 1) &&
	       site->displacement_size <= 4 && site->displacement_size % 4 <= 1 &&
	       site->displacement_at + site->displacement_size <= site->length &&
	       site->base <= KSAN_LIST_NO_REGISTER && site->index <= KSAN_LIST_NO_REGISTER &&
	       site->scale <= 8;
}

bool ksan_arch_site_matches(const struct ksan_list_site *site, const void *code,
			    long *displacement)
{
	u8 bytes[sizeof(site->bytes)];
	unsigned int i;
	s32 wide = 0;

	if (copy_from_kernel_nofault(bytes, code, site->length))
		return false;
	for (i = 0; i < site->length; i++)
		if (bytes[i] != site->bytes[i] && !(site->relocated & BIT(i)))
			return false;

	memcpy(&wide, bytes + site->displacement_at, site->displacement_size);
	*displacement = site->displacement_size == 1 ? (s8)wide : wide;
	return true;
}

static unsigned long value_of(unsigned int number, unsigned long next_pc,
			      const struct pt_regs *regs)
{
	const unsigned long values[] = {
		regs->ax, regs->cx, regs->dx, regs->bx, regs->sp, regs->bp, regs->si, regs->di,
		regs->r8, regs->r9, regs->r10, regs->r11, regs->r12, regs->r13, regs->r14, regs->r15,
		[KSAN_LIST_NEXT_PC] = next_pc,
		[KSAN_LIST_NO_REGISTER] = 0,
	};

	return values[number];
}

unsigned long ksan_arch_site_address(const struct ksan_list_site *site, long displacement,
				     unsigned long next_pc, const struct pt_regs *regs)
{
	return value_of(site->base, next_pc, regs) +
	       value_of(site->index, next_pc, regs) * site->scale + displacement;
}

bool ksan_arch_string_is_at(unsigned long end, unsigned long pc)
{
	return end - pc <= LONGEST_STRING_INSTRUCTION;
}

/* Whichever of the destination and the source register is nearer has just passed @address. */
bool ksan_arch_string_stored(const struct pt_regs *regs, unsigned long address)
{
	return abs((long)(regs->di - address)) <= abs((long)(regs->si - address));
}
