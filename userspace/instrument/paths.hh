/* SPDX-License-Identifier: GPL-2.0 */
/* The full names that reports show, in the form that abi.h gives. An unsure name is left empty. */
#ifndef KSAN_INSTRUMENT_PATHS_HH
#define KSAN_INSTRUMENT_PATHS_HH

#include "extent.hh"

/* The name of @ref, an operand of @stmt, or of @extent alone if @ref is NULL. */
std::string access_name(gimple *stmt, tree ref, const struct extent &extent);

/* The name of the lock that @expr is, or points to. */
std::string lock_name(tree expr);

#endif
