// SPDX-License-Identifier: GPL-2.0
/* The history file: each context's ring, newest frame first. */

#include <linux/module.h>

#include "export/export.h"
#include "export/format.h"

static void *history_start(struct seq_file *file, loff_t *position)
{
	ksan_contexts_lock();
	return (void *)ksan_context_from(position, file->private);
}

static void *history_next(struct seq_file *file, void *item, loff_t *position)
{
	++*position;
	return (void *)ksan_context_from(position, file->private);
}

static void history_stop(struct seq_file *file, void *item)
{
	ksan_contexts_unlock();
}

static int history_show(struct seq_file *file, void *item)
{
	const struct ksan_ring *ring = &((const struct ksan_context *)item)->ring;
	const struct ksan_frame *next = READ_ONCE(ring->next);
	const struct ksan_thread *thread = file->private;
	char text[KSAN_THREAD_TEXT];
	unsigned int age;

	ksan_format_thread(text, thread);
	seq_printf(file, "thread %s", text);
	if (thread->level != KSAN_TASK)
		seq_printf(file, " cpu=%u", thread->cpu);
	seq_putc(file, '\n');

	for (age = 0; age < KSAN_RING_FRAMES; age++) {
		struct ksan_frame frame = ksan_ring_frame(ring, next, age);

		if (!frame.pc)
			break;
		seq_printf(file, " entry 0x%016lx cfa=0x%016lx\n", frame.pc, frame.cfa);
	}
	return 0;
}

static const struct seq_operations history_ops = {
	.start = history_start,
	.next = history_next,
	.stop = history_stop,
	.show = history_show,
};

static int history_open(struct inode *inode, struct file *file)
{
	return seq_open_private(file, &history_ops, sizeof(struct ksan_thread));
}

const struct file_operations ksan_history_fops = {
	.owner = THIS_MODULE,
	.open = history_open,
	.read = seq_read,
	.llseek = seq_lseek,
	.release = seq_release_private,
};
