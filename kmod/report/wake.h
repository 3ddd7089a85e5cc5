/* SPDX-License-Identifier: GPL-2.0 */
/* Wakes the readers of the logs, from any context. */
#ifndef _KSAN_REPORT_WAKE_H
#define _KSAN_REPORT_WAKE_H

#include <linux/types.h>

/**
 * ksan_wake_readers() - have the readers woken soon
 * @may_hang: the caller may never let an interrupt, a timer or a task run on its CPU again.
 *	The other CPUs then do the waking, all of them, as some may hang with it.
 */
void ksan_wake_readers(bool may_hang);

/**
 * ksan_wake_init() - set the waking up
 * @wake: does it, in an irq_work
 */
void ksan_wake_init(void (*wake)(void));

void ksan_wake_exit(void);

#endif
