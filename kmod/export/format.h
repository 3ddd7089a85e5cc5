/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The text of Documentation/report-format.rst. Each function writes to @out, or
 * to the kernel log if that is NULL, and takes no lock of its own.
 */
#ifndef _KSAN_FORMAT_H
#define _KSAN_FORMAT_H

#include <linux/seq_file.h>

#include "record/report.h"

/* Room for what ksan_format_thread() writes. */
#define KSAN_THREAD_TEXT (4 * TASK_COMM_LEN + 48)

void ksan_format_header(struct seq_file *out, const struct ksan_log *log);
void ksan_format_lost(struct seq_file *out, u64 lost);
void ksan_format_record(struct seq_file *out, const struct ksan_record *record, u64 number);
void ksan_format_thread(char text[KSAN_THREAD_TEXT], const struct ksan_thread *thread);

#endif
