/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A gate is the flag of a whole function or loop. While it is closed, the code runs as its
 * fast copy, which has no sites. A gate closes when a busy site behind it backs off: one that
 * has run every few ticks. It opens whenever one of its sites is enabled, and then stays open
 * for a tick at least, which is when the rare paths behind it are found.
 *
 * Only this folder uses gates, by their IDs; 0 and a stale ID do nothing. All but open_all,
 * free and init are safe in any context.
 */
#ifndef _KSAN_SAMPLING_GATE_H
#define _KSAN_SAMPLING_GATE_H

#include <linux/jiffies.h>
#include <linux/module.h>

#include "sampling/site_flag.h"

#define KSAN_GATE_LONGEST_HOLD (HZ / 4)

/* Returns the ID of the gate at @flag, which may be NULL. One that gets no ID stays open. */
u32 ksan_gate_get(struct ksan_site_flag *flag);

/* Opens a gate for at least @hold jiffies. Returns true if that has queued it to be closed. */
bool ksan_gate_open(u32 id, unsigned int hold);

/* Counts a busy site that is backing off. Returns true if that has queued the gate to be closed. */
bool ksan_gate_add_busy_site(u32 id);
void ksan_gate_remove_busy_site(u32 id);

/* Closes the queued gates whose holds are over; or with @may_close false, only dequeues them. */
void ksan_gates_close_due(bool may_close);
bool ksan_gates_are_queued(void);

void ksan_gates_open_all(void);

/* Frees the gates of @mod. Other CPUs may use its flags until a grace period has passed. */
void ksan_gates_free(const struct module *mod);

int ksan_gate_init(void);

#endif
