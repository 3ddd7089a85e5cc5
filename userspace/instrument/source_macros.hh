/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The preprocessor macros that a statement comes from. Without lockdep, these are all that
 * is left of the kernel's lock annotations.
 */
#ifndef KSAN_INSTRUMENT_SOURCE_MACROS_HH
#define KSAN_INSTRUMENT_SOURCE_MACROS_HH

#include "gcc.hh"

/* Whether @stmt comes from a macro whose name matches one of @patterns. */
bool comes_from_macro(const gimple *stmt, const char *patterns);

/* Whether the module's own source uses such a macro anywhere. */
bool source_uses_macro(const char *patterns);

/* Whether the current function does. */
bool function_uses_macro(const char *patterns);

/* The identifiers on the lines that do. A macro that drops its arguments leaves nothing else. */
std::set<std::string> words_beside_macros(const char *patterns);

#endif
