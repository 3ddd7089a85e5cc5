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
	struct irq_work *alarm;		/* queued when the probe should be disabled */

	/* The probe's hits write these. */
	atomic_t quota;			/* hits until it should be disabled */
	unsigned int stalls;
	bool promising;			/* it has seen a sign of a race */
	bool unusable;			/* it is hit in an NMI or inside another kprobe */
	bool stale_breakpoint;		/* it was hit though its breakpoint is gone */
};

/* Checks the bytes of @site in the code at @text, and registers @probe, disabled. */
int ksan_probe_register(struct ksan_probe *probe, const struct ksan_list_site *site,
			unsigned long text, struct irq_work *alarm);

/* The budget of probe_percent. Hits charge it themselves, and the rotation does for patching. */
bool ksan_probe_budget_allows(unsigned int rank);
void ksan_probe_budget_spend(u64 length);

#endif
