// SPDX-License-Identifier: GPL-2.0
/* The history file: each context's ring, newest frame first. */

#include <linux/module.h>

#include "context/current.h"
#include "export/export.h"
#include "export/format.h"

/* The header is at position 0, and each context one after its number. */
static void *history_next(struct seq_file *file, void *item, loff_t *position)
{
	loff_t number = *position - !item;
	const struct ksan_context *context = ksan_context_next(&number, file->private);

	*position = number + 1;
	return (void *)context;
}

static void *history_start(struct seq_file *file, loff_t *position)
{
	ksan_contexts_lock();
	return *position ? history_next(file, NULL, position) : SEQ_START_TOKEN;
}

static void history_stop(struct seq_file *file, void *item)
{
	ksan_contexts_unlock();
}

static void show_ring(struct seq_file *file, const struct ksan_ring *ring)
{
	const struct ksan_frame *next = READ_ONCE(ring->next);
	char text[KSAN_THREAD_TEXT];
	unsigned int age;

	ksan_format_thread(text, file->private);
	seq_printf(file, "thread%s\n", text);
	for (age = 0; age < KSAN_RING_FRAMES; age++) {
		struct ksan_frame frame = ksan_ring_frame(ring, next, age);

		if (!frame.pc)
			continue;
		seq_printf(file, " entry 0x%016lx cfa=0x%016lx", frame.pc, frame.cfa);
		ksan_format_image_of(file, "image", frame.pc - 1, ksan_generation());
		seq_putc(file, '\n');
	}
}

static int history_show(struct seq_file *file, void *item)
{
	if (item == SEQ_START_TOKEN)
		ksan_format_preamble(file, KSAN_LOADED_IMAGES);
	else
		show_ring(file, &((const struct ksan_context *)item)->ring);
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
