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

/* Why findings are lost, which a comment before their count explains. */
enum ksan_loss { KSAN_BUFFER_FULL, KSAN_MISSED_BY_READER };

void ksan_format_lost(struct seq_file *out, u64 lost, enum ksan_loss loss);
void ksan_format_header(struct seq_file *out, const struct ksan_log *log);
void ksan_format_record(struct seq_file *out, const struct ksan_record *record, u64 number);

enum ksan_images { KSAN_ALL_IMAGES, KSAN_LOADED_IMAGES, KSAN_INSTRUMENTED_IMAGES };

/* Writes the header and the images, for a file that lists code outside reports. */
void ksan_format_preamble(struct seq_file *out, enum ksan_images which);

/* Writes " FIELD=NUMBER" for the image of @address, if it is in one. */
void ksan_format_image_of(struct seq_file *out, const char *field, unsigned long address,
			  u32 generation);

const char *ksan_kind_name(const struct ksan_finding *finding);
const char *ksan_action_name(enum ksan_action action);
const char *ksan_level_name(unsigned int level);

/*
 * Escapes at most @size - 1 bytes of @source, so that they are one word of printable ASCII.
 * Returns @text, which must have room for four times @size.
 */
const char *ksan_escape(char *text, const char *source, size_t size);

/* Writes the fields that describe @thread, each with a space before it. */
void ksan_format_thread(char text[KSAN_THREAD_TEXT], const struct ksan_thread *thread);

#endif
