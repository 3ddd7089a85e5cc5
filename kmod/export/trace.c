// SPDX-License-Identifier: GPL-2.0
/* The block trace as two files: the table of blocks and indirect calls, and the events. */

#include "context/trace.h"
#include "export/export.h"
#include "export/format.h"

static void show_block(struct seq_file *file, u32 index)
{
	struct ksan_stack block = ksan_trace_block_at(index);

	if (!block.pc)
		return;

	seq_printf(file, "block %u address=0x%016lx", index, block.pc);
	ksan_format_image_of(file, "image", block.pc - 1, block.generation);
	seq_putc(file, '\n');
}

static void show_pair(struct seq_file *file, const struct ksan_call_pair *pair)
{
	s64 count = atomic64_read_acquire(&pair->count);

	if (!count)
		return;

	seq_printf(file, "call count=%lld caller=0x%016lx", count, pair->caller);
	ksan_format_image_of(file, "caller-image", pair->caller - 1, pair->generation);
	seq_printf(file, " callee=0x%016lx", pair->callee);
	ksan_format_image_of(file, "callee-image", pair->callee, pair->generation);
	seq_putc(file, '\n');
}

int ksan_trace_table_show(struct seq_file *file, void *unused)
{
	const struct ksan_call_pair *pair;
	unsigned int i;

	ksan_format_preamble(file, KSAN_ALL_IMAGES);
	for (i = 1; i < ksan_trace_nr_blocks(); i++)
		show_block(file, i);
	for (i = 0; (pair = ksan_trace_pair(i)); i++)
		show_pair(file, pair);
	return 0;
}

/* Shows the newest event first, as the history does. A run of a task's events ends at its mark. */
static void show_ring(struct seq_file *file, unsigned int cpu, unsigned int level)
{
	const u32 end = ksan_trace_end(cpu, level);
	u32 first, last, event = 0;

	for (first = 0; ksan_trace_event(cpu, level, end, first); first = last + 1) {
		for (last = first; (event = ksan_trace_event(cpu, level, end, last)); last++)
			if (event & KSAN_TRACE_TASK)
				break;
		if (last == first)
			continue;

		seq_printf(file, "thread context=%s cpu=%u", ksan_level_name(level), cpu);
		if (event)
			seq_printf(file, " pid=%lu", event & ~KSAN_TRACE_TASK);
		seq_putc(file, '\n');
		for (; first < last && (event = ksan_trace_event(cpu, level, end, first)); first++)
			seq_printf(file, " event %u\n", event);
	}
}

int ksan_trace_events_show(struct seq_file *file, void *unused)
{
	unsigned int cpu, level;

	ksan_format_header(file, &ksan_reports);
	for_each_possible_cpu(cpu)
		for (level = 0; level < KSAN_LEVELS; level++)
			show_ring(file, cpu, level);
	return 0;
}
