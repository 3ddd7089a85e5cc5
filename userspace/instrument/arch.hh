/* SPDX-License-Identifier: GPL-2.0 */
/* What the plugin must know of the target. Each architecture has an arch_NAME.cc. */
#ifndef KSAN_INSTRUMENT_ARCH_HH
#define KSAN_INSTRUMENT_ARCH_HH

#include "gcc.hh"

/* The constraint of an inline macro's inputs: a register, or a constant that all can take. */
extern const char arch_input_constraint[];

/* Whether the assembly @text has a compare-and-exchange, which reads even if it fails. */
bool arch_is_compare_exchange(const char *text);

/* Whether the atomic in the assembly @text may leave its memory as it was. */
bool arch_may_not_change(const char *text);

/* Whether an object of @type is this CPU's own, so that its address is only an offset. */
bool arch_is_this_cpu(tree type);

/* Whether the variable called @name holds the running CPU's per-CPU offset. */
bool arch_is_cpu_offset(const char *name);

/* The operand from which @code reads the per-CPU offset, if it does read that; or NULL. */
tree arch_cpu_offset_operand(const gasm *code);

/* The pointer to which @code, which reads the per-CPU offset, adds it; or NULL. */
tree arch_per_cpu_operand(const gasm *code);

#endif
