/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The text of Documentation/report-format.rst. Each function writes to @out, or
 * to the kernel log if that is NULL, and takes no lock of its own.
 */
#ifndef _KSAN_FORMAT_H
#define _KSAN_FORMAT_H

#include <linux/seq_file.h>

#include "report/log.h"

/* Room for what ksan_format_thread() writes. */
#define KSAN_THREAD_TEXT (4 * TASK_COMM_LEN + 64)

void ksan_format_header(struct seq_file *out, const struct ksan_log *log);
void ksan_format_lost(struct seq_file *out, u64 lost);
void ksan_format_missed(struct seq_file *out, u64 missed);
void ksan_format_record(struct seq_file *out, const struct ksan_record *record, u64 number);

enum ksan_images { KSAN_ALL_IMAGES, KSAN_LOADED_IMAGES, KSAN_WATCHED_IMAGES };

/* These two are for files that list code outside reports. The first is the header and images. */
void ksan_format_preamble(struct seq_file *out, enum ksan_images which);
void ksan_format_image_of(struct seq_file *out, const char *field, unsigned long address, u32 era);

const char *ksan_kind_name(const struct ksan_finding *finding);
const char *ksan_deed_name(enum ksan_deed deed);
const char *ksan_level_name(unsigned int level);

/* Returns @text, which has room for four times @size. That counts the source's terminator. */
const char *ksan_escape(char *text, const char *source, size_t size);

/* Each field has a space before it. */
void ksan_format_thread(char text[KSAN_THREAD_TEXT], const struct ksan_thread *thread);

#endif
