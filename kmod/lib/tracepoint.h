/* SPDX-License-Identifier: GPL-2.0 */
/* Probes on the kernel's tracepoints, found by name since most are not exported. */
#ifndef _KSAN_TRACEPOINT_H
#define _KSAN_TRACEPOINT_H

struct ksan_tracepoint {
	const char *name;
	void *function;
	struct tracepoint *tracepoint;	/* set while attached */
};

/**
 * ksan_tracepoints_attach() - attach those of some probes that are not attached yet
 * @probes: the probes
 * @count: their number
 *
 * Context: May sleep.
 * Return: 0, or an error, after which none of them is attached.
 */
int ksan_tracepoints_attach(struct ksan_tracepoint *probes, unsigned int count);

/**
 * ksan_tracepoints_detach() - detach some probes, and wait until none is running
 * @probes: the probes, which need not be attached
 * @count: their number
 *
 * Context: May sleep.
 */
void ksan_tracepoints_detach(struct ksan_tracepoint *probes, unsigned int count);

#endif
