/* SPDX-License-Identifier: GPL-2.0 */
/* The text of the module's own source and headers, with the lines that the preprocessor skips. */
#ifndef KSAN_INSTRUMENT_SOURCE_TEXT_HH
#define KSAN_INSTRUMENT_SOURCE_TEXT_HH

#include "gcc.hh"

/* As a pattern: a function that is declared only with lockdep, and defined in another file. */
#define UNKNOWN_ANNOTATION "(unknown)"

/* Likewise: an IS_ENABLED() that tests for lockdep, and one of these calls under an #if that does. */
#define TEST_FOR_LOCKDEP	"(test)"
#define MASKING_FOR_LOCKDEP	"(masking)"
#define MASKING_CALLS		"local_irq_* local_bh_* *lock_irq* *lock_bh"

/* A file, a line and a column. Those count from 1. */
using place = std::tuple<std::string, int, int>;

/* The lines of a file, with its comments blanked and no space at their ends. */
const std::vector<std::string> &lines_of(const std::string &path);

/* The functions and macros that stand for a name in @patterns if the kernel has lockdep. */
std::set<std::string> stand_ins_for(const char *patterns);

/* Each place that calls a name in @patterns, with true; and each that calls a stand-in, with false. */
std::map<place, bool> find_in_text(const char *patterns);

/* An argument of the call at @use, without its spaces. The first has @index 0. */
std::string argument_of(const place &use, int index);

#endif
