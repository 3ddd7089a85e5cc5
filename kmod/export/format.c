// SPDX-License-Identifier: GPL-2.0

#include <linux/ctype.h>
#include <linux/utsname.h>

#include "base/params.h"
#include "base/stats.h"
#include "context/image.h"
#include "context/origin.h"
#include "export/format.h"
#include "lib/intern.h"
#include "sampling/site_stats.h"

#define FORMAT_VERSION	2
#define NAME_TEXT	(4 * KSAN_NAME_SIZE + 40)

static const char * const evidence_names[] = {
	[KSAN_CAUGHT] = "caught",
	[KSAN_UNORDERED] = "unordered",
	[KSAN_UNDECIDED] = "undecided",
	[KSAN_NEAR_MISS] = "near-miss",
	[KSAN_CHANGED] = "changed",
	[KSAN_OBSERVED] = "observed",
};

static const char * const kind_names[] = {
	[KSAN_RACE] = "data-race",
	[KSAN_DOUBLE_LOCK] = "double-lock",
	[KSAN_BAD_UNLOCK] = "bad-unlock",
	[KSAN_DESTROY_LOCKED] = "destroy-locked",
	[KSAN_LOCK_ORDER] = "lock-order",
	[KSAN_LOCK_HELD] = "lock-held",
	[KSAN_SLEEP_IN_ATOMIC] = "sleep-in-atomic",
	[KSAN_CONTEXT_LEAK] = "context-leak",
	[KSAN_THREAD_LEAK] = "thread-leak",
};

static const char * const action_names[] = {
	[KSAN_TAKES] = "take",
	[KSAN_TAKES_SHARED] = "take-shared",
	[KSAN_RELEASES] = "release",
	[KSAN_RELEASES_SHARED] = "release-shared",
	[KSAN_INITIALISES] = "initialise",
	[KSAN_DESTROYS] = "destroy",
	[KSAN_FREES] = "free",
	[KSAN_CALLS] = "call",
	[KSAN_RETURNS] = "return",
	[KSAN_WILL_RUN] = "run",
	[KSAN_STARTS] = "start",
};

static const char * const origin_names[] = {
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

const char *ksan_escape(char *text, const char *source, size_t size)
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

const char *ksan_action_name(enum ksan_action action)
{
	return action_names[action];
}

const char *ksan_level_name(unsigned int level)
{
	return level_names[level];
}

/* Writes the fields of a name as the plugin gives it, each with a space before it. */
static const char *name_fields(char text[NAME_TEXT], u32 handle)
{
	static const char * const fields[] = { " name=", " storage=", " variable=", " type=" };
	const char *name = ksan_interned_name(handle);
	char *end = text;
	unsigned int i;

	*end = '\0';
	for (i = 0; i < ARRAY_SIZE(fields) && *name; i++) {
		size_t length = strcspn(name, KSAN_NAME_SEPARATOR);

		if (length) {
			end += sprintf(end, "%s", fields[i]);
			end += strlen(ksan_escape(end, name, length + 1));
		}
		name += length + !!name[length];
	}
	return text;
}

void ksan_format_thread(char text[KSAN_THREAD_TEXT], const struct ksan_thread *thread)
{
	char comm[4 * sizeof(thread->comm)];

	if (thread->level == KSAN_LEVELS)
		*text = '\0';
	else if (thread->level == KSAN_TASK)
		snprintf(text, KSAN_THREAD_TEXT, " context=task task=%s pid=%d cpu=%u",
			 ksan_escape(comm, thread->comm, sizeof(thread->comm)), thread->pid, thread->cpu);
	else
		snprintf(text, KSAN_THREAD_TEXT, " context=%s cpu=%u", level_names[thread->level],
			 thread->cpu);
}

void ksan_format_header(struct seq_file *out, const struct ksan_log *log)
{
	const struct ksan_image *kernel = &ksan_kernel_image;
	char release[4 * sizeof(init_utsname()->release)];

	line(out, "ksan-reports version=%d release=%s%s%*phN text=0x%lx offset=0x%lx session=%016llx",
	     FORMAT_VERSION, ksan_escape(release, init_utsname()->release, sizeof(release) / 4),
	     kernel->build_id_size ? " build-id=" : "", kernel->build_id_size, kernel->build_id,
	     kernel->range.base, ksan_kernel_offset, log->session);

	if (!READ_ONCE(ksan_enabled))
		line(out, "# Nothing is being watched: ksan is off. Write 1 to its \"enabled\" file.");
	else if (!ksan_stat(watched_modules) && !ksan_stat(probe_sites))
		line(out, "# Nothing is being watched: load a module built by ksan-build, or run ksan-probe.");
}

void ksan_format_lost(struct seq_file *out, u64 lost, enum ksan_loss loss)
{
	if (loss == KSAN_MISSED_BY_READER)
		line(out, "# Reports were missed: the buffer was full, or was cleared before they were read.");
	else if (lost)
		line(out, "# The buffer is full. Save this file and truncate it, or raise max_reports.");
	line(out, "lost %llu", lost);
}

static void format_image(struct seq_file *out, const struct ksan_image *image)
{
	char name[4 * sizeof(image->name)];

	line(out, " image %u name=%s%s%*phN part=%s base=0x%lx size=0x%lx", image->number,
	     ksan_escape(name, image->name, sizeof(image->name)),
	     image->build_id_size ? " build-id=" : "", image->build_id_size, image->build_id,
	     image->init ? "init" : "core", image->range.base, image->range.size);
}

void ksan_format_preamble(struct seq_file *out, enum ksan_images which)
{
	const struct ksan_image *image = NULL;

	ksan_format_header(out, &ksan_reports);
	rcu_read_lock();
	while ((image = ksan_image_after(image)))
		if (which == KSAN_ALL_IMAGES ||
		    (which == KSAN_INSTRUMENTED_IMAGES ? image->instrumented :
		     READ_ONCE(image->end_generation) == KSAN_STILL_LOADED))
			format_image(out, image);
	rcu_read_unlock();
}

void ksan_format_image_of(struct seq_file *out, const char *field, unsigned long address,
			  u32 generation)
{
	const struct ksan_image *image;

	rcu_read_lock();
	image = ksan_image_at(address, generation);
	if (image)
		seq_printf(out, " %s=%u", field, image->number);
	rcu_read_unlock();
}

/* A search for the module image with the lowest number above @after. */
struct image_search {
	unsigned int after;
	const struct ksan_image *next;
};

static void search_images(unsigned long pc, u32 generation, void *data)
{
	const struct ksan_image *image = ksan_image_at(pc, generation);
	struct image_search *search = data;

	if (image && image->number > search->after &&
	    (!search->next || image->number < search->next->number))
		search->next = image;
}

static void format_images(struct seq_file *out, const struct ksan_finding *finding)
{
	struct image_search search = {};

	for (;;) {
		ksan_finding_visit_code(finding, search_images, &search);
		if (!search.next)
			return;
		format_image(out, search.next);
		search = (struct image_search) { search.next->number };
	}
}

/* A return address may be the first byte after its image. */
static void frame_line(struct seq_file *out, unsigned long pc, bool exact, u32 generation,
		       unsigned long cfa)
{
	const struct ksan_image *image = ksan_image_at(exact ? pc : pc - 1, generation);
	char number[24] = "", frame[32] = "";

	if (image)
		sprintf(number, " image=%u", image->number);
	if (cfa)
		sprintf(frame, " cfa=0x%016lx", cfa);
	line(out, "  frame 0x%016lx%s%s%s", pc, number, exact ? " exact=1" : "", frame);
}

/* Writes a line, and then the frames of @stack. */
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
		unsigned long pc = ksan_stack_frame(stack, i, &exact);

		frame_line(out, pc, exact, stack->generation, 0);
	}
}

static void format_blocks(struct seq_file *out, const struct ksan_side *side)
{
	const unsigned long *blocks;
	unsigned int count = ksan_interned(side->blocks, &blocks), i;

	line(out, " blocks frames=%u", count);
	for (i = 0; i < count; i++)
		frame_line(out, blocks[i], false, side->stack.generation, 0);
}

static void format_side(struct seq_file *out, const struct ksan_side *side,
			const struct ksan_stack *sleep)
{
	const struct ksan_stack initialised = ksan_side_initialised(side);
	const struct ksan_origin *origin = ksan_origin(side->origin);
	const struct ksan_access *access = &side->access;
	const struct ksan_lock_use *locks;
	unsigned int nr_locks = ksan_locks_saved(side->locks, &locks), i;
	char what[64], text[NAME_TEXT], thread[KSAN_THREAD_TEXT];

	if (access->action)
		sprintf(what, "deed=%s", action_names[access->action]);
	else
		sprintf(what, "write=%d size=%lu", !!(access->type & KSAN_ACCESS_WRITE), access->size);
	ksan_format_thread(thread, &side->thread);
	stack_line(out, &side->stack,
		   " access %s address=0x%016lx marked=%d%s%s%s%s%s%s locks=%u origins=%u sleeps=%d%s%s",
		   what, access->address, !!(access->type & KSAN_ACCESS_MARKED),
		   access->type & KSAN_ACCESS_COMPOUND ? " update=1" : "",
		   access->type & KSAN_ACCESS_ASSERT ? " assert=1" : "",
		   ksan_is_reordered(access->type) ? " reordered=1" : "",
		   access->type & KSAN_ACCESS_FREE ? " free=1" : "", name_fields(text, access->name),
		   thread, nr_locks, origin ? origin->depth : 0, !!sleep,
		   initialised.pc ? " inits=1" : "", side->blocks ? " traces=1" : "");

	for (i = 0; i < nr_locks; i++)
		stack_line(out, &locks[i].taken, " lock%s shared=%d", name_fields(text, locks[i].name),
			   locks[i].shared);
	for (; origin; origin = ksan_origin(origin->previous))
		stack_line(out, &origin->stack, " origin what=%s",
			   ksan_escape(text, origin_names[origin->kind], KSAN_NAME_SIZE));
	if (sleep)
		stack_line(out, sleep, " sleep");
	if (initialised.pc)
		stack_line(out, &initialised, " init");
	if (side->blocks)
		format_blocks(out, side);
}

static void format_owner(struct seq_file *out, const struct ksan_stack_owner *owner)
{
	const struct ksan_frame *frames;
	unsigned int count = ksan_interned(owner->frames, (const unsigned long **)&frames), i;
	char thread[KSAN_THREAD_TEXT];

	count /= sizeof(*frames) / sizeof(long);
	ksan_format_thread(thread, &owner->thread);
	line(out, " object storage=stack base=0x%016lx size=%lu%s frames=%u", owner->base,
	     THREAD_SIZE, thread, count);
	for (i = 0; i < count; i++)
		frame_line(out, frames[i].pc, false, owner->generation, frames[i].cfa);
}

const char *ksan_kind_name(const struct ksan_finding *finding)
{
	unsigned int types = finding->sides[0].access.type |
			     finding->sides[finding->nr_sides > 1].access.type;

	if (types & KSAN_ACCESS_FREE)
		return "use-after-free";
	return types & KSAN_ACCESS_ASSERT ? "exclusive" : kind_names[finding->kind];
}

static const char *value_field(const struct ksan_occurrences *seen)
{
	if (test_bit(KSAN_VALUE_CHANGED, &seen->values))
		return " value=changed";
	return test_bit(KSAN_VALUE_SAME, &seen->values) ? " value=same" : "";
}

/* Writes " detail=..." or " guard=... guarded=3". */
static const char *remark_fields(char text[NAME_TEXT], const struct ksan_finding *finding)
{
	unsigned int count;
	const char *guard = ksan_interned_name(ksan_usual_lock(finding, &count));
	char *end = text;

	*end = '\0';
	if (finding->detail) {
		ksan_escape(end + sprintf(end, " detail="), finding->detail, KSAN_NAME_SIZE);
	} else if (*guard) {
		end += sprintf(end, " guarded=%u guard=", count);
		ksan_escape(end, guard, strcspn(guard, KSAN_NAME_SEPARATOR) + 1);
	}
	return text;
}

static noinline_for_stack void format_title(struct seq_file *out, const struct ksan_record *record,
					    u64 number, bool caught)
{
	const struct ksan_finding *finding = &record->finding;
	char text[NAME_TEXT];

	line(out, "report %llu kind=%s evidence=%s count=%lld accesses=%u%s%s%s", number,
	     ksan_kind_name(finding), evidence_names[caught ? KSAN_CAUGHT : finding->evidence],
	     atomic64_read(&record->occurrences->count), finding->nr_sides,
	     finding->object.size || finding->owner.base ? " object=1" : "",
	     value_field(record->occurrences), remark_fields(text, finding));
}

void ksan_format_record(struct seq_file *out, const struct ksan_record *record, u64 number)
{
	const struct ksan_finding *finding = &record->finding;
	const struct ksan_object *object = &finding->object;
	/* A race may be proven first, and caught later. */
	bool caught = atomic64_read(&record->occurrences->catches);
	unsigned int i;

	format_title(out, record, number, caught);

	rcu_read_lock();
	format_images(out, finding);
	for (i = 0; i < finding->nr_sides; i++)
		format_side(out, ksan_finding_side(finding, i),
			    i && finding->sleep.pc && !caught ? &finding->sleep : NULL);
	if (object->size)
		stack_line(out, &object->allocated, " object storage=heap base=0x%016lx size=%lu",
			   object->base, object->size);
	else if (finding->owner.base)
		format_owner(out, &finding->owner);
	rcu_read_unlock();

	line(out, "end %llu", number);
}
