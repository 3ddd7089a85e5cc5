/* SPDX-License-Identifier: GPL-2.0 */
/* The names that reports show, in the form of KSAN_NAME_SEPARATOR. They are right, or empty. */
#ifndef KSAN_INSTRUMENT_PATHS_HH
#define KSAN_INSTRUMENT_PATHS_HH

#include "extent.hh"

/* For @ref, an operand of @stmt, or if that is NULL for @extent alone. */
std::string access_name(gimple *stmt, tree ref, const struct extent &extent);

/* For the lock that @expr is, or points to. */
std::string lock_name(tree expr);

#endif
