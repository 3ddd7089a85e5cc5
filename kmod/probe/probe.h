/* SPDX-License-Identifier: GPL-2.0 */
/* A kprobe on one site. The rotation decides which, and for how long. */
#ifndef _KSAN_PROBE_H
#define _KSAN_PROBE_H

#include <linux/irq_work.h>
#include <linux/kprobes.h>

#include "abi/probe_list.h"

struct ksan_probe {
	struct kprobe kprobe;
	const struct ksan_list_site *site;
	long displacement;
	struct irq_work *alarm;		/* queued when it wants to be disabled */

	/* Written by its hits. */
	atomic_t quota;			/* hits until it wants that */
	unsigned int stalls;
	bool suspect;			/* it has seen a sign of a race */
	bool unfit;			/* it is hit where it is of no use, or is a danger */
	bool lingers;			/* it was hit though its breakpoint is gone */
};

/* Checks the bytes of @site in the code at @text, and registers @probe, disabled. */
int ksan_probe_register(struct ksan_probe *probe, const struct ksan_list_site *site,
			unsigned long text, struct irq_work *alarm);

/* The time that probing may take, of which hits pay their own share. */
bool ksan_probe_budget_allows(unsigned int rank);
void ksan_probe_budget_spend(u64 length);

#endif
