/* SPDX-License-Identifier: GPL-2.0 */
/* The interface to user space: the files in debugfs, the console, and the dump at a panic. */
#ifndef _KSAN_EXPORT_EXPORT_H
#define _KSAN_EXPORT_EXPORT_H

#include <linux/fs.h>
#include <linux/seq_file.h>

/* The files that debugfs.c lists. The inodes of the first two hold a struct ksan_log. */
extern const struct file_operations ksan_snapshot_fops, ksan_pipe_fops;
extern const struct file_operations ksan_history_fops, ksan_probes_fops, ksan_replay_fops;
extern const struct seq_operations ksan_coverage_sops;
int ksan_trace_table_show(struct seq_file *file, void *unused);
int ksan_trace_events_show(struct seq_file *file, void *unused);

int ksan_debugfs_init(void);
void ksan_debugfs_exit(void);

/**
 * ksan_console_flush() - with console=1, print every report that is still to be printed
 *
 * Context: May sleep.
 */
void ksan_console_flush(void);

int ksan_console_init(void);
void ksan_console_exit(void);

int ksan_panic_init(void);
void ksan_panic_exit(void);

#endif
