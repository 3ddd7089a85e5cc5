/* SPDX-License-Identifier: GPL-2.0 */
#ifndef KSAN_INSTRUMENT_PASSES_H
#define KSAN_INSTRUMENT_PASSES_H

#include "gcc.h"

/* Each works on the current function. */
void instrument_models(void);
void instrument_accesses(bool watched);

/* The name that the source gave the function that @call calls, or "". */
static inline const char *callee_name(const gcall *call)
{
	tree callee = gimple_call_fndecl(call);

	return callee && DECL_NAME(callee) ? IDENTIFIER_POINTER(DECL_NAME(callee)) : "";
}

#endif
