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

/* The text of their first arguments there, from the source, since the macros drop them. */
std::set<std::string> arguments_in_function(const char *patterns);

/* The last name in each such argument in the whole file: "lock" for "&ports[i]->lock". */
std::set<std::string> members_given_to(const char *patterns);

#endif
