/* SPDX-License-Identifier: GPL-2.0 */
#ifndef KSAN_BACKTRACE_H
#define KSAN_BACKTRACE_H

#include "report.h"

/* Writes a symbolized stack to standard output, each line behind @indent spaces. */
void print_stack(const struct stack *stack, int indent);

/* Frames that did not call each other: one line each, for the first @limit. */
void print_sequence(const struct stack *stack, unsigned int limit, int indent);

#endif
