// SPDX-License-Identifier: GPL-2.0

#include <linux/ctype.h>
#include <linux/utsname.h>

#include "export/format.h"
#include "params.h"
#include "record/image.h"
#include "stats.h"

#define FORMAT_VERSION 1

static const char * const kind_names[] = {
	[KSAN_DATA_RACE] = "data-race",
	[KSAN_EXCLUSIVE] = "exclusive",
};

static const char * const evidence_names[] = {
	[KSAN_CAUGHT] = "caught",
	[KSAN_CHANGED] = "changed",
};

static const char * const level_names[] = {
	[KSAN_TASK] = "task",
	[KSAN_SOFTIRQ] = "softirq",
	[KSAN_HARDIRQ] = "hardirq",
	[KSAN_NMI] = "nmi",
};

static __printf(2, 3) void line(struct seq_file *out, const char *format, ...)
{
	va_list args;
	struct va_format text = { .fmt = format, .va = &args };

	va_start(args, format);
	if (out)
		seq_printf(out, "%pV\n", &text);
	else
		pr_emerg("%pV\n", &text);
	va_end(args);
}

/* @text has room for four times @size, which counts the source's terminator. */
static const char *escape(char *text, const char *source, size_t size)
{
	char *end = text;
	size_t i;

	for (i = 0; i < size - 1 && source[i]; i++) {
		if (isascii(source[i]) && isgraph(source[i]) && source[i] != '\\')
			*end++ = source[i];
		else
			end += sprintf(end, "\\x%02x", (u8)source[i]);
	}
	*end = '\0';
	return text;
}

void ksan_format_thread(char text[KSAN_THREAD_TEXT], const struct ksan_thread *thread)
{
	char comm[4 * sizeof(thread->comm)];

	if (thread->level == KSAN_TASK)
		snprintf(text, KSAN_THREAD_TEXT, "context=task task=%s pid=%d",
			 escape(comm, thread->comm, sizeof(thread->comm)), thread->pid);
	else
		snprintf(text, KSAN_THREAD_TEXT, "context=%s", level_names[thread->level]);
}

void ksan_format_header(struct seq_file *out, const struct ksan_log *log)
{
	const struct ksan_image *kernel = &ksan_kernel_image;
	char release[4 * sizeof(init_utsname()->release)];

	line(out, "ksan-reports version=%d release=%s%s%*phN text=0x%lx offset=0x%lx session=%016llx",
	     FORMAT_VERSION, escape(release, init_utsname()->release, sizeof(release) / 4),
	     kernel->build_id_size ? " build-id=" : "", kernel->build_id_size, kernel->build_id,
	     kernel->range.base, ksan_kernel_offset, log->session);

	if (!READ_ONCE(ksan_enabled))
		line(out, "# Nothing is being watched: ksan is off. Write 1 to its \"enabled\" file.");
	else if (!ksan_stat(watched_modules))
		line(out, "# Nothing is being watched: rebuild a module with ksan-build, then load it.");
}

void ksan_format_lost(struct seq_file *out, u64 lost)
{
	if (lost)
		line(out, "# The buffer is full. Save this file and truncate it, or raise max_reports.");
	line(out, "lost %llu", lost);
}

/* A return address may be the first byte after its image. */
static const struct ksan_image *image_of(unsigned long frame, u32 era)
{
	return ksan_image_at(frame & KSAN_FRAME_RETURNS ? frame - 1 : frame | KSAN_FRAME_RETURNS,
			     era);
}

static void format_image(struct seq_file *out, const struct ksan_image *image)
{
	char name[4 * sizeof(image->name)];

	line(out, " image %u name=%s%s%*phN part=%s base=0x%lx size=0x%lx", image->number,
	     escape(name, image->name, sizeof(image->name)),
	     image->build_id_size ? " build-id=" : "", image->build_id_size, image->build_id,
	     image->init ? "init" : "core", image->range.base, image->range.size);
}

/* The module image of @finding with the lowest number above @after. */
static const struct ksan_image *next_image(const struct ksan_finding *finding, unsigned int after)
{
	const struct ksan_image *next = NULL;
	unsigned int side, i;

	for (side = 0; side < finding->nr_sides; side++) {
		const struct ksan_stack *stack = &finding->sides[side].stack;
		const unsigned long *frames;
		bool cut;

		for (i = ksan_stack_frames(stack, &frames, &cut); i--;) {
			const struct ksan_image *image = image_of(frames[i], stack->era);

			if (image && image->number > after &&
			    (!next || image->number < next->number))
				next = image;
		}
	}
	return next;
}

static void format_frame(struct seq_file *out, unsigned long frame, u32 era)
{
	const struct ksan_image *image = image_of(frame, era);
	const char *exact = frame & KSAN_FRAME_RETURNS ? "" : " exact=1";

	if (image)
		line(out, "  frame 0x%016lx image=%u%s", frame | KSAN_FRAME_RETURNS, image->number,
		     exact);
	else
		line(out, "  frame 0x%016lx%s", frame | KSAN_FRAME_RETURNS, exact);
}

static void format_side(struct seq_file *out, const struct ksan_side *side)
{
	const struct ksan_access *access = &side->access;
	char thread[KSAN_THREAD_TEXT];
	const unsigned long *frames;
	unsigned int count, i;
	bool cut;

	count = ksan_stack_frames(&side->stack, &frames, &cut);
	ksan_format_thread(thread, &side->thread);
	line(out, " access write=%d size=%lu address=0x%016lx marked=%d%s %s cpu=%u frames=%u%s",
	     !!(access->type & KSAN_ACCESS_WRITE), access->size, access->address,
	     !!(access->type & KSAN_ACCESS_MARKED),
	     access->type & KSAN_ACCESS_ASSERT ? " assert=1" : "", thread, side->thread.cpu, count,
	     cut ? " cut=1" : "");

	for (i = 0; i < count; i++)
		format_frame(out, frames[i], side->stack.era);
}

void ksan_format_record(struct seq_file *out, const struct ksan_record *record, u64 number)
{
	const struct ksan_finding *finding = &record->finding;
	const struct ksan_image *image;
	unsigned int i;

	line(out, "report %llu kind=%s evidence=%s count=%lld accesses=%u", number,
	     kind_names[finding->kind], evidence_names[finding->evidence],
	     atomic64_read(&record->tally->count), finding->nr_sides);

	rcu_read_lock();
	for (image = next_image(finding, 0); image; image = next_image(finding, image->number))
		format_image(out, image);
	for (i = 0; i < finding->nr_sides; i++)
		format_side(out, &finding->sides[i]);
	rcu_read_unlock();

	line(out, "end %llu", number);
}
