/* SPDX-License-Identifier: GPL-2.0 */
#ifndef KSAN_INSTRUMENT_LOCKS_HH
#define KSAN_INSTRUMENT_LOCKS_HH

#include "models.hh"

/* The KSAN_LOCK_* of @call, but for KSAN_LOCK_PRIVATE. */
unsigned int how_of(const gcall *call, const struct model &model);

/* Adds a hook to @store if it is all that is left of spin_lock_init() or the like. */
void instrument_lock_store(gimple *store);

#endif
