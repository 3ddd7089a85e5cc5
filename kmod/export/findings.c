// SPDX-License-Identifier: GPL-2.0
/*
 * A log as two files: a snapshot, and a pipe that waits for more. A reader's
 * position is a finding's number, or 0 for the header, so it stays right when
 * the log is cleared.
 */

#include <linux/module.h>
#include <linux/poll.h>

#include "export/export.h"
#include "export/format.h"

struct reader {
	struct ksan_log *log;
	bool pipe;
	u64 number;	/* of what is being shown */
	u64 first;	/* the log's first number when the file was opened */
	u64 shown;	/* findings since then */
};

/* Stands for the findings that a pipe's reader has just missed. */
#define LOST_TOKEN ((void *)2)

/* Returns what there is to show at *@position or after it. Moves *@position there. */
static void *seek(struct reader *reader, loff_t *position)
{
	const struct ksan_segment *segment = ksan_log_segment(reader->log);
	const struct ksan_buffer *buffer = &segment->buffer;
	u64 first = READ_ONCE(segment->first_number), offered = atomic64_read(&buffer->offered);
	const struct ksan_record *record;

	if (!*position)
		return SEQ_START_TOKEN;

	*position = max_t(u64, *position, reader->pipe ? reader->first : first);
	if (*position < first) {
		/* The log was cleared before this reader came to them. */
		*position = first - 1;
		return LOST_TOKEN;
	}

	for (; *position < first + offered; ++*position) {
		if (*position - first >= buffer->capacity) {
			*position = first + offered - 1;
			return reader->pipe ? LOST_TOKEN : NULL;
		}

		/* A pipe comes back for a record that is still being written. */
		record = ksan_buffer_record(buffer, *position - first);
		if (record || reader->pipe)
			return (void *)record;
	}
	return NULL;
}

static void *findings_next(struct seq_file *file, void *item, loff_t *position)
{
	struct reader *reader = file->private;

	if (item)
		++*position;
	if (item && item != SEQ_START_TOKEN && item != LOST_TOKEN)
		reader->shown++;
	item = seek(reader, position);
	reader->number = *position;
	return item;
}

static void *findings_start(struct seq_file *file, loff_t *position)
{
	struct reader *reader = file->private;

	mutex_lock(&reader->log->mutex);
	return findings_next(file, NULL, position);
}

static void findings_stop(struct seq_file *file, void *item)
{
	struct reader *reader = file->private;

	mutex_unlock(&reader->log->mutex);
}

static void show_header(struct seq_file *file, struct reader *reader)
{
	const struct ksan_segment *segment = ksan_log_segment(reader->log);

	ksan_format_header(file, reader->log);
	/* A pipe counts lost findings later, at the place where they would have come. */
	ksan_format_lost(file, reader->pipe ? 0 : ksan_buffer_lost(&segment->buffer),
			 KSAN_BUFFER_FULL);
}

/* An item may be shown again, so only findings_next() counts. */
static int findings_show(struct seq_file *file, void *item)
{
	struct reader *reader = file->private;

	if (item == SEQ_START_TOKEN)
		show_header(file, reader);
	else if (item == LOST_TOKEN)
		ksan_format_lost(file, reader->number + 1 - reader->first - reader->shown,
				 KSAN_MISSED_BY_READER);
	else
		ksan_format_record(file, item, reader->number);
	return 0;
}

static const struct seq_operations findings_ops = {
	.start = findings_start,
	.next = findings_next,
	.stop = findings_stop,
	.show = findings_show,
};

static int open_reader(struct inode *inode, struct file *file, bool pipe)
{
	struct reader *reader = __seq_open_private(file, &findings_ops, sizeof(*reader));

	if (!reader)
		return -ENOMEM;

	reader->log = inode->i_private;
	reader->pipe = pipe;
	mutex_lock(&reader->log->mutex);
	reader->first = ksan_log_segment(reader->log)->first_number;
	mutex_unlock(&reader->log->mutex);
	return 0;
}

static int snapshot_open(struct inode *inode, struct file *file)
{
	if ((file->f_mode & FMODE_WRITE) && (file->f_flags & O_TRUNC)) {
		ksan_console_flush();
		ksan_log_clear(inode->i_private);
	}
	return open_reader(inode, file, false);
}

/* A write is accepted and ignored, so that "echo > reports" succeeds. */
static ssize_t snapshot_write(struct file *file, const char __user *text, size_t size,
			      loff_t *position)
{
	return size;
}

const struct file_operations ksan_snapshot_fops = {
	.owner = THIS_MODULE,
	.open = snapshot_open,
	.read = seq_read,
	.write = snapshot_write,
	.llseek = seq_lseek,
	.release = seq_release_private,
};

static int pipe_open(struct inode *inode, struct file *file)
{
	return open_reader(inode, file, true) ?: nonseekable_open(inode, file);
}

static bool pipe_has_more(struct seq_file *file)
{
	loff_t position = READ_ONCE(file->index);
	bool more;

	rcu_read_lock();
	more = READ_ONCE(file->count) || seek(file->private, &position);
	rcu_read_unlock();
	return more;
}

static ssize_t pipe_read(struct file *file, char __user *text, size_t size, loff_t *position)
{
	struct seq_file *seq = file->private_data;
	struct reader *reader = seq->private;
	ssize_t done;

	for (;;) {
		done = seq_read(file, text, size, position);
		if (done || !size)
			return done;
		if (file->f_flags & O_NONBLOCK)
			return -EAGAIN;

		done = wait_event_interruptible(reader->log->readers, pipe_has_more(seq));
		if (done)
			return done;
	}
}

static __poll_t pipe_poll(struct file *file, poll_table *table)
{
	struct seq_file *seq = file->private_data;
	struct reader *reader = seq->private;

	poll_wait(file, &reader->log->readers, table);
	return pipe_has_more(seq) ? EPOLLIN | EPOLLRDNORM : 0;
}

const struct file_operations ksan_pipe_fops = {
	.owner = THIS_MODULE,
	.open = pipe_open,
	.read = pipe_read,
	.poll = pipe_poll,
	.release = seq_release_private,
};
