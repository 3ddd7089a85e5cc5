/* SPDX-License-Identifier: GPL-2.0 */
/* Looks up static and local variables in DWARF. */
#ifndef KSAN_VARIABLES_H
#define KSAN_VARIABLES_H

#include "report.h"

/* Where the static variable is defined that the code of @frame calls @name. */
struct source variable_definition(const struct frame *frame, const char *name);

/*
 * Adds to @locals those of the function of @frame, an entry of a history, that hold
 * @address. Each notes whether a struct @tag, which may be NULL, is part of it.
 */
void variables_on_stack(const struct frame *frame, uint64_t address, const char *tag,
			GArray *locals);

#endif
