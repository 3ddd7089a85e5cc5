// SPDX-License-Identifier: GPL-2.0
/*
 * Prints each new report in the kernel log as KCSAN lays its own out, which is
 * what fuzzers parse. That takes symbols, so it is left to a work item.
 */

/* The lines have no prefix, which a parser would take for part of their text. */
#undef pr_fmt
#define pr_fmt(fmt) fmt

#include <linux/kallsyms.h>
#include <linux/workqueue.h>

#include "base/compat.h"
#include "base/params.h"
#include "export/export.h"
#include "export/format.h"

#define RULE	"==================================================================\n"
#define COLD	".cold"

/* A pause between reports means that a flood neither hogs a slow console nor outruns the log's readers. */
#define PAUSE	(HZ / 10UL)

/* The log's mutex protects these two. */
static u64 next_number = 1;
static char names[2][KSYM_SYMBOL_LEN];

/* Once a module has gone, the kernel's symbols for its addresses may be another's. */
static bool has_symbol(const struct ksan_stack *stack, unsigned long pc)
{
	const struct ksan_image *image;
	bool loaded;

	rcu_read_lock();
	image = ksan_image_at(pc - 1, stack->generation);
	loaded = image && READ_ONCE(image->end_generation) == KSAN_STILL_LOADED;
	rcu_read_unlock();
	return loaded;
}

/* Drops ".cold" from the name, since the calls that ksan adds are in that part of a function. */
static void name_top(char *name, const struct ksan_stack *stack)
{
	char *cold;

	if (has_symbol(stack, stack->pc))
		sprint_symbol_no_offset(name, stack->pc - 1);
	else
		strscpy(name, "unloaded", KSYM_SYMBOL_LEN);

	cold = strstr(name, COLD);
	if (cold)
		memmove(cold, cold + strlen(COLD), strlen(cold + strlen(COLD)) + 1);
}

static void print_title(const struct ksan_finding *finding)
{
	const char *kind = ksan_kind_name(finding);
	bool swap;

	if (!strcmp(kind, "exclusive"))
		kind = "assert: race";

	name_top(names[0], &finding->sides[0].stack);
	if (finding->nr_sides == 1) {
		pr_err("BUG: KCSAN: %s in %s\n", kind, names[0]);
		return;
	}

	name_top(names[1], &finding->sides[1].stack);
	swap = strcmp(names[0], names[1]) > 0;
	pr_err("BUG: KCSAN: %s in %s / %s\n", kind, names[swap], names[!swap]);
}

static const char *type_name(unsigned int type)
{
	if (type & KSAN_ACCESS_ASSERT)
		return type & KSAN_ACCESS_WRITE ? "assert no accesses" : "assert no writes";
	if (type & KSAN_ACCESS_COMPOUND)
		return "read-write";
	return type & KSAN_ACCESS_WRITE ? "write" : "read";
}

static const char *type_remark(unsigned int type)
{
	if (type & KSAN_ACCESS_REORDERED)
		return " (reordered)";
	return (type & KSAN_ACCESS_MARKED) && !(type & KSAN_ACCESS_BY_REGION) ? " (marked)" : "";
}

static void print_side(const struct ksan_side *side)
{
	const struct ksan_access *access = &side->access;
	char who[24] = "interrupt";
	unsigned int count, i;
	bool flag;

	if (side->thread.level == KSAN_TASK)
		sprintf(who, "task %d", side->thread.pid);

	pr_err("\n");
	if (side->thread.level == KSAN_LEVELS)
		pr_err("%s:\n", ksan_action_name(access->action));
	else if (access->action)
		pr_err("%s by %s on cpu %u:\n", ksan_action_name(access->action), who,
		       side->thread.cpu);
	else
		pr_err("%s%s to 0x%016lx of %lu bytes by %s on cpu %u:\n", type_name(access->type),
		       type_remark(access->type), access->address, access->size, who, side->thread.cpu);

	for (i = 0, count = ksan_stack_depth(&side->stack, &flag); i < count; i++) {
		unsigned long pc = ksan_stack_frame(&side->stack, i, &flag);

		if (has_symbol(&side->stack, pc))
			pr_err(" %pB\n", (void *)pc + flag);
		else
			pr_err(" 0x%016lx\n", pc);
	}
}

static void print_finding(const struct ksan_finding *finding)
{
	const struct ksan_thread *thread = &finding->sides[finding->nr_sides > 1].thread;
	char comm[4 * sizeof(thread->comm)];
	unsigned int i;

	pr_err(RULE);
	print_title(finding);
	if (finding->detail)
		pr_err("%s\n", finding->detail);
	for (i = 0; i < finding->nr_sides; i++)
		print_side(ksan_finding_side(finding, i));

	pr_err("\n");
	pr_err("Reported by Kernel Concurrency Sanitizer on:\n");
	pr_err("CPU: %u PID: %d Comm: %s\n", thread->cpu, thread->pid,
	       ksan_escape(comm, thread->comm, sizeof(thread->comm)));
	pr_err(RULE);
}

/* Returns whether there was a report to print. */
static bool print_next(void)
{
	const struct ksan_segment *segment;
	const struct ksan_record *record;

	mutex_lock(&ksan_reports.mutex);
	segment = ksan_log_segment(&ksan_reports);
	next_number = max(next_number, segment->first_number);
	record = ksan_buffer_record(&segment->buffer, next_number - segment->first_number);
	if (record) {
		print_finding(&record->finding);
		next_number++;
	}
	mutex_unlock(&ksan_reports.mutex);
	return record;
}

void ksan_console_flush(void)
{
	while (ksan_params.console && print_next())
		cond_resched();
}

/* Each CPU has its own, since any may hang on the lock that the report is about. */
static DEFINE_PER_CPU(struct delayed_work, print_works);
static unsigned long last_printed = INITIAL_JIFFIES - PAUSE;

static void print_when_due(struct delayed_work *work)
{
	unsigned long since = jiffies - READ_ONCE(last_printed);

	mod_delayed_work_on(get_cpu(), system_percpu_wq, work, PAUSE - min(since, PAUSE));
	put_cpu();
}

static void print_in_turn(struct work_struct *work)
{
	if (jiffies - READ_ONCE(last_printed) >= PAUSE) {
		if (!print_next())
			return;
		WRITE_ONCE(last_printed, jiffies);
	}
	print_when_due(to_delayed_work(work));
}

static int report_arrived(struct wait_queue_entry *entry, unsigned int mode, int flags, void *key)
{
	if (ksan_params.console)
		print_when_due(raw_cpu_ptr(&print_works));
	return 0;
}

static struct wait_queue_entry waiter;

int ksan_console_init(void)
{
	int cpu;

	for_each_possible_cpu(cpu)
		INIT_DELAYED_WORK(per_cpu_ptr(&print_works, cpu), print_in_turn);
	init_waitqueue_func_entry(&waiter, report_arrived);
	add_wait_queue(&ksan_reports.readers, &waiter);
	return 0;
}

void ksan_console_exit(void)
{
	int cpu;

	remove_wait_queue(&ksan_reports.readers, &waiter);
	for_each_possible_cpu(cpu)
		cancel_delayed_work_sync(per_cpu_ptr(&print_works, cpu));
	ksan_console_flush();
}
