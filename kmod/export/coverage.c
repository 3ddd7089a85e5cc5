// SPDX-License-Identifier: GPL-2.0
/* The coverage file: each access that has been examined. */

#include "export/export.h"
#include "export/format.h"
#include "sampling/site_stats.h"

/* The header is at position 0, and each site one after its index. */
static void *coverage_start(struct seq_file *file, loff_t *position)
{
	if (!*position)
		return SEQ_START_TOKEN;
	return *position <= UINT_MAX ? (void *)ksan_site_stats_at(*position - 1) : NULL;
}

static void *coverage_next(struct seq_file *file, void *item, loff_t *position)
{
	++*position;
	return coverage_start(file, position);
}

static void coverage_stop(struct seq_file *file, void *item)
{
}

static int coverage_show(struct seq_file *file, void *item)
{
	const struct ksan_site_stats *stats = item;

	if (item == SEQ_START_TOKEN) {
		ksan_format_preamble(file, KSAN_INSTRUMENTED_IMAGES);
	} else if (READ_ONCE(stats->pc) && READ_ONCE(stats->runs)) {
		seq_printf(file, "site address=0x%016lx", stats->pc);
		ksan_format_image_of(file, "image", stats->pc - 1, stats->generation);
		seq_printf(file, " runs=%u shared=%d\n", stats->runs, stats->shared);
	}
	return 0;
}

const struct seq_operations ksan_coverage_sops = {
	.start = coverage_start,
	.next = coverage_next,
	.stop = coverage_stop,
	.show = coverage_show,
};
