/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _KSAN_EXPORT_H
#define _KSAN_EXPORT_H

#include <linux/fs.h>

/* The inodes of the first two hold a struct ksan_log. */
extern const struct file_operations ksan_snapshot_fops, ksan_pipe_fops;
extern const struct file_operations ksan_history_fops, ksan_probes_fops;
extern const struct file_operations ksan_coverage_fops, ksan_replay_fops;
extern const struct file_operations ksan_trace_table_fops, ksan_trace_events_fops;

int ksan_debugfs_init(void);
void ksan_debugfs_exit(void);

/* With console=1, prints the reports that are due. May sleep. */
void ksan_console_flush(void);
int ksan_console_init(void);
void ksan_console_exit(void);

int ksan_panic_init(void);
void ksan_panic_exit(void);

#endif
