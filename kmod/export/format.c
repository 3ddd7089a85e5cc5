// SPDX-License-Identifier: GPL-2.0

#include <linux/ctype.h>
#include <linux/utsname.h>

#include "export/format.h"
#include "params.h"
#include "record/image.h"
#include "record/origin.h"
#include "record/store.h"
#include "stats.h"

#define FORMAT_VERSION 1

static const char * const evidence_names[] = {
	[KSAN_CAUGHT] = "caught",
	[KSAN_UNORDERED] = "unordered",
	[KSAN_UNDECIDED] = "undecided",
	[KSAN_NEAR_MISS] = "near-miss",
	[KSAN_CHANGED] = "changed",
};

static const char * const cause_names[] = {
	[KSAN_WORK_QUEUED] = "work queued",
	[KSAN_TIMER_ARMED] = "timer armed",
	[KSAN_HRTIMER_STARTED] = "hrtimer started",
	[KSAN_TASKLET_SCHEDULED] = "tasklet scheduled",
	[KSAN_IRQ_WORK_QUEUED] = "irq_work queued",
	[KSAN_THREAD_CREATED] = "thread created",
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
	else if (!ksan_stat(watched_modules) && !ksan_stat(probe_sites))
		line(out, "# Nothing is being watched: load a module built by ksan-build, or run ksan-probe.");
}

void ksan_format_lost(struct seq_file *out, u64 lost)
{
	if (lost)
		line(out, "# The buffer is full. Save this file and truncate it, or raise max_reports.");
	line(out, "lost %llu", lost);
}

/* A return address may be the first byte after its image. */
static const struct ksan_image *image_of(const struct ksan_stack *stack, unsigned int index)
{
	bool exact;
	unsigned long pc = ksan_stack_frame(stack, index, &exact);

	return ksan_image_at(exact ? pc : pc - 1, stack->era);
}

static void format_image(struct seq_file *out, const struct ksan_image *image)
{
	char name[4 * sizeof(image->name)];

	line(out, " image %u name=%s%s%*phN part=%s base=0x%lx size=0x%lx", image->number,
	     escape(name, image->name, sizeof(image->name)),
	     image->build_id_size ? " build-id=" : "", image->build_id_size, image->build_id,
	     image->init ? "init" : "core", image->range.base, image->range.size);
}

/* A search for the module image with the lowest number above @after. */
struct image_search {
	unsigned int after;
	const struct ksan_image *next;
};

static void search_images(const struct ksan_stack *stack, void *data)
{
	struct image_search *search = data;
	unsigned int i;
	bool cut;

	for (i = ksan_stack_depth(stack, &cut); i--;) {
		const struct ksan_image *image = image_of(stack, i);

		if (image && image->number > search->after &&
		    (!search->next || image->number < search->next->number))
			search->next = image;
	}
}

static void format_images(struct seq_file *out, const struct ksan_finding *finding)
{
	struct image_search search = {};

	for (;;) {
		ksan_finding_visit_stacks(finding, search_images, &search);
		if (!search.next)
			return;
		format_image(out, search.next);
		search = (struct image_search) { search.next->number };
	}
}

/* A line, and the frames that follow it. */
static __printf(3, 4) void stack_line(struct seq_file *out, const struct ksan_stack *stack,
				      const char *format, ...)
{
	va_list args;
	struct va_format text = { .fmt = format, .va = &args };
	unsigned int count, i;
	bool cut, exact;

	count = ksan_stack_depth(stack, &cut);
	va_start(args, format);
	line(out, "%pV frames=%u%s", &text, count, cut ? " cut=1" : "");
	va_end(args);

	for (i = 0; i < count; i++) {
		const struct ksan_image *image = image_of(stack, i);
		unsigned long pc = ksan_stack_frame(stack, i, &exact);

		if (image)
			line(out, "  frame 0x%016lx image=%u%s", pc, image->number,
			     exact ? " exact=1" : "");
		else
			line(out, "  frame 0x%016lx%s", pc, exact ? " exact=1" : "");
	}
}

static void format_side(struct seq_file *out, const struct ksan_side *side,
			const struct ksan_stack *sleep)
{
	const struct ksan_origin *origin = ksan_origin(side->origin);
	const struct ksan_access *access = &side->access;
	const struct ksan_lock_use *locks;
	unsigned int nr_locks = ksan_locks_saved(side->locks, &locks), i;
	char text[4 * KSAN_NAME_SIZE];

	ksan_format_thread(text, &side->thread);
	stack_line(out, &side->stack,
		   " access write=%d size=%lu address=0x%016lx marked=%d%s%s %s cpu=%u locks=%u origins=%u sleeps=%d",
		   !!(access->type & KSAN_ACCESS_WRITE), access->size, access->address,
		   !!(access->type & KSAN_ACCESS_MARKED),
		   access->type & KSAN_ACCESS_ASSERT ? " assert=1" : "",
		   access->type & KSAN_ACCESS_FREE ? " free=1" : "", text, side->thread.cpu,
		   nr_locks, origin ? origin->depth : 0, !!sleep);

	for (i = 0; i < nr_locks; i++)
		stack_line(out, &locks[i].taken, " lock%s%s shared=%d", locks[i].name ? " name=" : "",
			   escape(text, ksan_stored_name(locks[i].name), KSAN_NAME_SIZE),
			   locks[i].shared);
	for (; origin; origin = ksan_origin(origin->previous))
		stack_line(out, &origin->stack, " origin what=%s",
			   escape(text, cause_names[origin->cause], KSAN_NAME_SIZE));
	if (sleep)
		stack_line(out, sleep, " sleep");
}

static const char *kind_of(const struct ksan_finding *finding)
{
	unsigned int types = finding->sides[0].access.type |
			     finding->sides[finding->nr_sides - 1].access.type;

	if (types & KSAN_ACCESS_FREE)
		return "use-after-free";
	return types & KSAN_ACCESS_ASSERT ? "exclusive" : "data-race";
}

void ksan_format_record(struct seq_file *out, const struct ksan_record *record, u64 number)
{
	const struct ksan_finding *finding = &record->finding;
	const struct ksan_object *object = &finding->object;
	/* A race may be proven first, and caught later. */
	bool caught = atomic64_read(&record->tally->catches);
	unsigned int i;

	line(out, "report %llu kind=%s evidence=%s count=%lld accesses=%u%s", number,
	     kind_of(finding), evidence_names[caught ? KSAN_CAUGHT : finding->evidence],
	     atomic64_read(&record->tally->count), finding->nr_sides,
	     object->size ? " object=1" : "");

	rcu_read_lock();
	format_images(out, finding);
	for (i = 0; i < finding->nr_sides; i++)
		format_side(out, &finding->sides[i],
			    i && finding->sleep.pc && !caught ? &finding->sleep : NULL);
	if (object->size)
		stack_line(out, &object->allocated, " object storage=heap base=0x%016lx size=%lu",
			   object->base, object->size);
	rcu_read_unlock();

	line(out, "end %llu", number);
}
