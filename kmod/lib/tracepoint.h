/* SPDX-License-Identifier: GPL-2.0 */
/* Probes on the kernel's tracepoints, found by name since most are not exported. */
#ifndef _KSAN_TRACEPOINT_H
#define _KSAN_TRACEPOINT_H

struct ksan_tracepoint {
	const char *name;
	void *function;
	struct tracepoint *tracepoint;	/* set while attached */
};

/* Attaches all or none. Those that are attached already stay so. */
int ksan_tracepoints_attach(struct ksan_tracepoint *probes, unsigned int count);

/* None is running when this returns. */
void ksan_tracepoints_detach(struct ksan_tracepoint *probes, unsigned int count);

#endif
