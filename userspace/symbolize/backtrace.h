/* SPDX-License-Identifier: GPL-2.0 */
/* Prints stacks as text. */
#ifndef KSAN_BACKTRACE_H
#define KSAN_BACKTRACE_H

#include "report.h"

/* Writes a symbolized stack to standard output, each line behind @indent spaces. */
void print_stack(const struct stack *stack, int indent);

/* Prints the first @limit frames of a history or a trace, which is not a call chain. */
void print_sequence(const struct stack *stack, unsigned int limit, int indent);

#endif
