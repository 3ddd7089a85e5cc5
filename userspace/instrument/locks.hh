/* SPDX-License-Identifier: GPL-2.0 */
/* The kind of a lock, and how a call uses it. */
#ifndef KSAN_INSTRUMENT_LOCKS_HH
#define KSAN_INSTRUMENT_LOCKS_HH

#include "models.hh"

/* The KSAN_LOCK_* flags of @call, except KSAN_LOCK_PRIVATE. */
unsigned int lock_flags_of(const gcall *call, const struct model &model);

/* Adds a hook to @store if it is all that is left of spin_lock_init() or the like. */
void instrument_lock_store(gimple *store);

/* Adds hooks if the current function tells lockdep of an rwsem's new owner or a lock's new class. */
void instrument_lock_annotations(void);

#endif
