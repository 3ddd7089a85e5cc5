// SPDX-License-Identifier: GPL-2.0

#include <linux/string.h>
#include <linux/tracepoint.h>

#include "arch/arch.h"
#include "lib/tracepoint.h"

static void match(struct tracepoint *tracepoint, void *data)
{
	struct ksan_tracepoint *probe = data;

	if (!strcmp(tracepoint->name, probe->name))
		probe->tracepoint = tracepoint;
}

static int attach(void *data)
{
	const struct ksan_tracepoint *probe = data;

	return tracepoint_probe_register(probe->tracepoint, probe->function, NULL);
}

static int detach(void *data)
{
	const struct ksan_tracepoint *probe = data;

	return tracepoint_probe_unregister(probe->tracepoint, probe->function, NULL);
}

int ksan_tracepoints_attach(struct ksan_tracepoint *probes, unsigned int count)
{
	struct ksan_tracepoint *probe;
	int err;

	for (probe = probes; probe < probes + count; probe++) {
		if (probe->tracepoint)
			continue;

		for_each_kernel_tracepoint(match, probe);
		err = probe->tracepoint ? ksan_arch_patch(attach, probe) : -ENOENT;
		if (err) {
			pr_err("cannot attach to the %s tracepoint: error %d\n", probe->name, err);
			probe->tracepoint = NULL;
			ksan_tracepoints_detach(probes, count);
			return err;
		}
	}
	return 0;
}

void ksan_tracepoints_detach(struct ksan_tracepoint *probes, unsigned int count)
{
	struct ksan_tracepoint *probe;

	for (probe = probes; probe < probes + count; probe++) {
		if (probe->tracepoint)
			ksan_arch_patch(detach, probe);
		probe->tracepoint = NULL;
	}
	tracepoint_synchronize_unregister();
}
