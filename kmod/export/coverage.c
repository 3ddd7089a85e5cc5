// SPDX-License-Identifier: GPL-2.0
/* The coverage file: each access that has been judged. */

#include <linux/module.h>

#include "sampling/site_stats.h"
#include "export/export.h"
#include "export/format.h"

/* The header is at position 0, and each site one after its index. */
static void *coverage_start(struct seq_file *file, loff_t *position)
{
	if (!*position)
		return SEQ_START_TOKEN;
	return *position <= UINT_MAX ? (void *)ksan_facts_at(*position - 1) : NULL;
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
	const struct ksan_facts *facts = item;

	if (item == SEQ_START_TOKEN) {
		ksan_format_preamble(file, KSAN_WATCHED_IMAGES);
	} else if (READ_ONCE(facts->pc) && READ_ONCE(facts->runs)) {
		seq_printf(file, "site address=0x%016lx", facts->pc);
		ksan_format_image_of(file, "image", facts->pc - 1, facts->era);
		seq_printf(file, " runs=%u shared=%d\n", facts->runs, facts->shared);
	}
	return 0;
}

static const struct seq_operations coverage_ops = {
	.start = coverage_start,
	.next = coverage_next,
	.stop = coverage_stop,
	.show = coverage_show,
};

static int coverage_open(struct inode *inode, struct file *file)
{
	return seq_open(file, &coverage_ops);
}

const struct file_operations ksan_coverage_fops = {
	.owner = THIS_MODULE,
	.open = coverage_open,
	.read = seq_read,
	.llseek = seq_lseek,
	.release = seq_release,
};
