/* SPDX-License-Identifier: GPL-2.0 */
/* Without lockdep, the kernel's lock annotations leave no trace but the macros that they were. */
#ifndef KSAN_INSTRUMENT_MACROS_HH
#define KSAN_INSTRUMENT_MACROS_HH

#include "gcc.hh"

/* Whether @stmt comes from a macro whose name matches one of @patterns. */
bool comes_from_macro(const gimple *stmt, const char *patterns);

/* Whether the module's own source uses such a macro anywhere. */
bool source_uses_macro(const char *patterns);

#endif
