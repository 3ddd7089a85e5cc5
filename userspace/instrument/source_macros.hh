/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The preprocessor macros that the source uses. Without lockdep, these are all that is left
 * of the kernel's lock annotations.
 */
#ifndef KSAN_INSTRUMENT_SOURCE_MACROS_HH
#define KSAN_INSTRUMENT_SOURCE_MACROS_HH

#include "source_text.hh"

/* Whether @stmt comes from a macro whose name matches one of @patterns. */
bool comes_from_macro(const gimple *stmt, const char *patterns);

/* If a use is not @direct, it is inside another macro, whose place and argument these are. */
struct macro_use {
	std::string file;
	int line, column;
	std::string first_argument;
	bool direct;
};

/* Each use of such a macro in the module's own source, even under a false #ifdef. */
const std::vector<macro_use> &uses_in_source(const char *patterns);

/* Each such use in the current function. */
std::vector<macro_use> uses_in_function(const char *patterns);

/* Whether an #else is on the line before that of @stmt, or on the line after. */
bool is_beside_else(const gimple *stmt);

#endif
