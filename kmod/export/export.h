/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _KSAN_EXPORT_H
#define _KSAN_EXPORT_H

#include <linux/fs.h>

/* The inodes of the first two hold a struct ksan_log. */
extern const struct file_operations ksan_snapshot_fops, ksan_pipe_fops;
extern const struct file_operations ksan_history_fops, ksan_probes_fops;

void ksan_trace_files_create(struct dentry *directory);

int ksan_debugfs_init(void);
void ksan_debugfs_exit(void);

int ksan_panic_init(void);
void ksan_panic_exit(void);

#endif
