// SPDX-License-Identifier: GPL-2.0
/* The directory of files, and those that are too small for a source of their own. */

#include <linux/debugfs.h>
#include <linux/module.h>
#include <linux/slab.h>
#include <linux/stringify.h>

#include "detect/blame.h"
#include "detect/detect.h"
#include "export/export.h"
#include "params.h"
#include "record/report.h"
#include "record/store.h"
#include "stats.h"

static struct dentry *directory;

static int stats_show(struct seq_file *file, void *unused)
{
	static const char * const names[] = {
#define STAT(name) __stringify(name),
#include "stats.def"
	};
	enum ksan_stat stat;

	for (stat = 0; stat < KSAN_NR_STATS; stat++)
		seq_printf(file, "%s %ld\n", names[stat], ksan_stat_sum(stat));
	return 0;
}
DEFINE_SHOW_ATTRIBUTE(stats);

static int unmodelled_show(struct seq_file *file, void *unused)
{
	struct ksan_blamed *list = kmalloc_array(KSAN_MAX_BLAMED, sizeof(*list), GFP_KERNEL);
	unsigned int length, i;

	if (!list)
		return -ENOMEM;

	length = ksan_blame_ranking(list);
	for (i = 0; i < length; i++) {
		const char *name = ksan_stored_name(list[i].name);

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

	ksan_detect_enable(value);
	return 0;
}
DEFINE_DEBUGFS_ATTRIBUTE(enabled_fops, enabled_get, enabled_set, "%llu\n");

int ksan_debugfs_init(void)
{
	directory = debugfs_create_dir("ksan", NULL);
	if (IS_ERR(directory)) {
		pr_err("cannot create a debugfs directory (error %ld): boot without debugfs=off\n",
		       PTR_ERR(directory));
		return PTR_ERR(directory);
	}

	debugfs_create_file("reports", 0600, directory, &ksan_reports, &ksan_snapshot_fops);
	debugfs_create_file("reports_pipe", 0400, directory, &ksan_reports, &ksan_pipe_fops);
	debugfs_create_file("suspects", 0600, directory, &ksan_suspects, &ksan_snapshot_fops);
	debugfs_create_file("probes", 0200, directory, NULL, &ksan_probes_fops);
	debugfs_create_file("history", 0400, directory, NULL, &ksan_history_fops);
	debugfs_create_file("coverage", 0400, directory, NULL, &ksan_coverage_fops);
	debugfs_create_file("replay", 0600, directory, NULL, &ksan_replay_fops);
	debugfs_create_file("stats", 0400, directory, NULL, &stats_fops);
	debugfs_create_file("unmodelled", 0400, directory, NULL, &unmodelled_fops);
	debugfs_create_file_unsafe("enabled", 0600, directory, NULL, &enabled_fops);
	ksan_trace_files_create(directory);
	return 0;
}

void ksan_debugfs_exit(void)
{
	debugfs_remove(directory);
}
