// SPDX-License-Identifier: GPL-2.0

#include <linux/string.h>
#include <linux/tracepoint.h>

#include "tracepoint.h"

static void match(struct tracepoint *tracepoint, void *data)
{
	struct ksan_probe *probe = data;

	if (!strcmp(tracepoint->name, probe->name))
		probe->tracepoint = tracepoint;
}

int ksan_probes_attach(struct ksan_probe *probes, unsigned int count)
{
	struct ksan_probe *probe;
	int err;

	for (probe = probes; probe < probes + count; probe++) {
		if (probe->tracepoint)
			continue;

		for_each_kernel_tracepoint(match, probe);
		err = probe->tracepoint ?
		      tracepoint_probe_register(probe->tracepoint, probe->function, NULL) : -ENOENT;
		if (err) {
			pr_err("cannot attach to the %s tracepoint: error %d\n", probe->name, err);
			probe->tracepoint = NULL;
			ksan_probes_detach(probes, count);
			return err;
		}
	}
	return 0;
}

void ksan_probes_detach(struct ksan_probe *probes, unsigned int count)
{
	struct ksan_probe *probe;

	for (probe = probes; probe < probes + count; probe++) {
		if (probe->tracepoint)
			tracepoint_probe_unregister(probe->tracepoint, probe->function, NULL);
		probe->tracepoint = NULL;
	}
	tracepoint_synchronize_unregister();
}
