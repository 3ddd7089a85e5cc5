/* SPDX-License-Identifier: GPL-2.0 */
/*
 * What locks, flags and sleeps do to the clocks. A flag is an atomic, a bit, a semaphore or
 * a completion that is private. All is safe in any context.
 */
#ifndef _KSAN_HB_PRIMITIVES_H
#define _KSAN_HB_PRIMITIVES_H

#include "sampling/call.h"

/**
 * ksan_hb_locked() - acquire a lock's clock, or raise the floor if the lock is not private
 * @call: has taken the lock, and has a context
 * @shared: as a reader
 */
void ksan_hb_locked(const struct ksan_call *call, bool shared);

/**
 * ksan_hb_unlocking() - release to a lock's clock, if the lock is private
 * @call: is about to release the lock
 * @shared: as a reader
 */
void ksan_hb_unlocking(const struct ksan_call *call, bool shared);

/**
 * ksan_hb_flag_read() - acquire a flag's clock
 * @call: has read the flag, and has a context
 *
 * Even a read with no barrier acquires, since a dependency may order what follows.
 */
void ksan_hb_flag_read(const struct ksan_call *call);

/**
 * ksan_hb_flag_writing() - release to a flag's clock
 * @call: is about to write the flag
 * @fenced: it has a barrier. If not, the stores right before it are not released.
 */
void ksan_hb_flag_writing(const struct ksan_call *call, bool fenced);

/**
 * ksan_hb_slept() - note a sleep, which orders nothing but is shown in a report
 * @call: has slept, and has a context
 */
void ksan_hb_slept(const struct ksan_call *call);

#endif
