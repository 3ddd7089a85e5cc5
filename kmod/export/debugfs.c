// SPDX-License-Identifier: GPL-2.0
/* The directory of files, and those that are too small for a source of their own. */

#include <linux/debugfs.h>
#include <linux/module.h>
#include <linux/security.h>
#include <linux/slab.h>
#include <linux/stringify.h>

#include "base/params.h"
#include "base/stats.h"
#include "export/export.h"
#include "hb/past_access.h"
#include "hb/unmodelled.h"
#include "lib/intern.h"
#include "report/log.h"
#include "sampling/sampler.h"

static struct dentry *directory;

static int stats_show(struct seq_file *file, void *unused)
{
	static const char * const names[] = {
#define STAT(name) __stringify(name),
#include "base/stats.def"
	};
	enum ksan_stat stat;

	for (stat = 0; stat < KSAN_NR_STATS; stat++)
		seq_printf(file, "%s %ld\n", names[stat], ksan_stat_sum(stat));
	return 0;
}
DEFINE_SHOW_ATTRIBUTE(stats);

static int unmodelled_show(struct seq_file *file, void *unused)
{
	struct ksan_unmodelled *list = kmalloc_array(KSAN_MAX_UNMODELLED, sizeof(*list), GFP_KERNEL);
	unsigned int length, i;

	if (!list)
		return -ENOMEM;

	length = ksan_unmodelled_ranking(list);
	for (i = 0; i < length; i++) {
		const char *name = ksan_interned_name(list[i].name);

		seq_printf(file, "%u ", list[i].count);
		seq_escape_mem(file, name, strcspn(name, KSAN_NAME_SEPARATOR), ESCAPE_HEX | ESCAPE_NAP,
			       NULL);
		seq_putc(file, '\n');
	}
	kfree(list);
	return 0;
}
DEFINE_SHOW_ATTRIBUTE(unmodelled);

static int enabled_get(void *data, u64 *value)
{
	*value = READ_ONCE(ksan_enabled);
	return 0;
}

static int enabled_set(void *data, u64 value)
{
	if (value > 1)
		return -EINVAL;

	/* No release is followed while ksan is off, so nothing from before can be compared. */
	if (value && !READ_ONCE(ksan_enabled))
		ksan_past_accesses_void_all();
	/* Whoever sees ksan on sees those accesses void. */
	smp_store_release(&ksan_enabled, value);
	ksan_sampler_resume();
	return 0;
}
DEFINE_DEBUGFS_ATTRIBUTE(enabled_fops, enabled_get, enabled_set, "%llu\n");

DEFINE_SEQ_ATTRIBUTE(ksan_coverage);
DEFINE_SHOW_ATTRIBUTE(ksan_trace_table);
DEFINE_SHOW_ATTRIBUTE(ksan_trace_events);

/* Most files show kernel addresses, so all are root's alone. */
static const struct {
	const char *name;
	umode_t mode;
	const struct file_operations *fops;
	void *data;
} files[] = {
	{ "reports",		0600, &ksan_snapshot_fops,	&ksan_reports },
	{ "reports_pipe",	0400, &ksan_pipe_fops,		&ksan_reports },
	{ "suspects",		0600, &ksan_snapshot_fops,	&ksan_suspects },
	{ "probes",		0200, &ksan_probes_fops },
	{ "history",		0400, &ksan_history_fops },
	{ "coverage",		0400, &ksan_coverage_fops },
	{ "replay",		0600, &ksan_replay_fops },
	{ "stats",		0400, &stats_fops },
	{ "unmodelled",		0400, &unmodelled_fops },
	{ "enabled",		0600, &enabled_fops },
	{ "trace_table",	0400, &ksan_trace_table_fops },
	{ "trace_events",	0400, &ksan_trace_events_fops },
};

int ksan_debugfs_init(void)
{
	/* A kernel that is locked down opens only files that nobody may write. */
	const bool read_only = security_locked_down(LOCKDOWN_DEBUGFS);
	struct dentry *entry;
	unsigned int i;

	entry = debugfs_create_dir("ksan", NULL);
	directory = entry;
	for (i = 0; i < ARRAY_SIZE(files) && !IS_ERR(entry); i++)
		entry = debugfs_create_file(files[i].name, files[i].mode & (read_only ? 0400 : 0600),
					    directory, files[i].data, files[i].fops);
	if (IS_ERR(entry)) {
		debugfs_remove(directory);
		pr_err("cannot create files in debugfs (error %ld): %s\n", PTR_ERR(entry),
		       debugfs_initialized() ? "free some memory" : "boot without debugfs=off");
		return PTR_ERR(entry);
	}

	if (read_only)
		pr_warn("the kernel is locked down, so reports can be read but not cleared, and ksan-probe and ksan-replay can't work: for those, boot without Secure Boot and lockdown=\n");
	return 0;
}

void ksan_debugfs_exit(void)
{
	debugfs_remove(directory);
}
