/* SPDX-License-Identifier: GPL-2.0 */
/* The accesses that the compiler's atomic built-ins make. */
#ifndef KSAN_INSTRUMENT_ATOMICS_HH
#define KSAN_INSTRUMENT_ATOMICS_HH

#include "extent.hh"

/* Whether @call is to an atomic built-in, which may be a fence. */
bool is_atomic_builtin(const gcall *call);

/* False unless @call is an atomic that touches memory. @type gets its KSAN_ACCESS_* flags. */
bool atomic_access(const gcall *call, struct extent *extent, int *type);

bool is_relaxed_atomic_store(const gcall *call);

#endif
