// SPDX-License-Identifier: GPL-2.0
/* What the plugin must know of x86-64, and of the kernel's inline assembly for it. */

#include "arch.hh"

/* "e" is a constant that fits in a sign-extended 32-bit immediate. */
const char arch_input_constraint[] = "re";

bool arch_is_compare_exchange(const char *text)
{
	return strstr(text, "cmpxchg");
}

/* bts and btr change nothing if the bit already has the value. */
bool arch_may_not_change(const char *text)
{
	return arch_is_compare_exchange(text) || strstr(text, "bts") || strstr(text, "btr");
}

/* The kernel's only named address space is __seg_gs, through which it reaches per-CPU data. */
bool arch_is_this_cpu(tree type)
{
	return !ADDR_SPACE_GENERIC_P(TYPE_ADDR_SPACE(type));
}

bool arch_is_cpu_offset(const char *name)
{
	return !strcmp(name, "this_cpu_off");
}

/* The assembly is either "mov this_cpu_off, result" or "add this_cpu_off, pointer". */
tree arch_cpu_offset_operand(const gasm *code)
{
	return gimple_asm_ninputs(code) ? TREE_VALUE(gimple_asm_input_op(code, 0)) : NULL_TREE;
}

tree arch_per_cpu_operand(const gasm *code)
{
	return gimple_asm_ninputs(code) == 2 ? TREE_VALUE(gimple_asm_input_op(code, 1)) : NULL_TREE;
}
