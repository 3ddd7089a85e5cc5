// SPDX-License-Identifier: GPL-2.0
/* Reports for people. */

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "backtrace.h"
#include "message.h"
#include "print.h"

#define STACK_INDENT 4
#define NOTE_INDENT 6

static const char *plural(uint64_t count)
{
	return count == 1 ? "" : "s";
}

static bool is_kernel_header(const char *file)
{
	if (!file)
		return false;
	if (g_str_has_prefix(file, "arch/")) {
		file = strchr(file + strlen("arch/"), '/');
		return file && g_str_has_prefix(file, "/include/");
	}
	return g_str_has_prefix(file, "include/");
}

/* An inlined accessor such as test_bit() says nothing about whose race it is. */
static char *title_function(const struct stack *stack)
{
	const struct frame *top;
	unsigned int i = 0;

	if (!stack->frames->len)
		return g_strdup("?");
	top = stack_frame(stack, 0);
	while (i + 1 < top->place->sources->len &&
	       is_kernel_header(place_source(top->place, i)->file))
		i++;
	if (place_source(top->place, i)->function)
		return g_strdup(place_source(top->place, i)->function);
	if (top->image && top->image->part != PART_KERNEL)
		return g_strdup_printf("%s+0x%" PRIx64, top->image->name, frame_offset(top));
	return g_strdup_printf("0x%016" PRIx64, top->address);
}

static int compare_names(const void *a, const void *b)
{
	return strcmp(*(char * const *)a, *(char * const *)b);
}

static void print_title(const struct report *report)
{
	g_autoptr(GString) line = g_string_new(report_is_suspect(report) ? "possible " : "");
	GPtrArray *names = g_ptr_array_new_with_free_func(g_free);

	g_string_append(line, report->kind);
	for (unsigned int i = 0; i < report->accesses->len; i++) {
		const struct access *access = report->accesses->pdata[i];

		g_ptr_array_add(names, title_function(&access->stack));
	}

	/* Which side came first is chance, and a title is what people search for. */
	g_ptr_array_sort(names, compare_names);
	for (unsigned int i = 0; i < names->len; i++)
		g_string_append_printf(line, " %s %s", i ? "/" : "in", (char *)names->pdata[i]);
	g_string_append_printf(line, " (%s, %" PRIu64 " time%s, id %s)", report->evidence,
			       report->count, plural(report->count), report->id);
	put_line(line->str);
	g_ptr_array_unref(names);
}

static const char *action(const struct access *access)
{
	if (access->assertion)
		return access->write ? "assertion of no other access to" :
				       "assertion of no other write to";
	if (access->marked)
		return access->write ? "marked write of" : "marked read of";
	return access->write ? "write of" : "read of";
}

static void print_access(const struct access *access)
{
	g_autoptr(GString) line = g_string_new("  ");

	if (!access->free)
		g_string_append_printf(line, "%s ", action(access));
	g_string_append_printf(line, "%" PRIu64 " byte%s at 0x%016" PRIx64 " %s %s", access->size,
			       plural(access->size), access->address,
			       access->free ? "freed by" : "by", access->context);
	if (access->task)
		g_string_append_printf(line, " %s", access->task);
	if (access->pid >= 0)
		g_string_append_printf(line, " (pid %" PRId64 ")", access->pid);
	if (access->cpu >= 0)
		g_string_append_printf(line, " on CPU %" PRId64, access->cpu);
	g_string_append_c(line, ':');
	put_line(line->str);
	print_stack(&access->stack, STACK_INDENT);
}

static void print_lock(const struct note *lock)
{
	g_autoptr(GString) line = g_string_new("    holding ");

	g_string_append(line, lock->text ?: "a lock");
	g_string_append(line, lock->shared ? " (shared), taken at:" : ", taken at:");
	put_line(line->str);
	print_stack(&lock->stack, NOTE_INDENT);
}

static void print_origin(const struct note *origin, bool first)
{
	g_autoptr(GString) line = g_string_new(NULL);

	g_string_printf(line, "    %s%s at:", first ? "" : "which came from: ", origin->text);
	put_line(line->str);
	print_stack(&origin->stack, NOTE_INDENT);
}

static void print_sleep(const struct note *sleep)
{
	puts("    only a sleep separated the two accesses:");
	print_stack(&sleep->stack, NOTE_INDENT);
}

static void print_notes(const struct access *access, unsigned int index)
{
	const GPtrArray *locks = access->notes[NOTE_LOCK];
	const GPtrArray *origins = access->notes[NOTE_ORIGIN];
	const GPtrArray *sleeps = access->notes[NOTE_SLEEP];

	if (!locks->len && !origins->len && !sleeps->len)
		return;
	if (access->free)
		puts("  about the free:");
	else if (index < 2)
		printf("  about the %s access:\n", index ? "second" : "first");
	else
		printf("  about access %u:\n", index + 1);
	for (unsigned int i = 0; i < locks->len; i++)
		print_lock(locks->pdata[i]);
	for (unsigned int i = 0; i < origins->len; i++)
		print_origin(origins->pdata[i], !i);
	for (unsigned int i = 0; i < sleeps->len; i++)
		print_sleep(sleeps->pdata[i]);
}

static void print_allocation(const struct report *report)
{
	const struct allocation *allocation = report->allocation;
	uint64_t offset;

	if (report_offset(report, &offset))
		printf("  %" PRIu64 " byte%s into", offset, plural(offset));
	else
		printf("  outside");
	printf(" a %s object of %" PRIu64 " byte%s, allocated at:\n", allocation->storage,
	       allocation->size, plural(allocation->size));
	print_stack(&allocation->stack, STACK_INDENT);
}

/* The accesses stay together at the top, however much is known about each. */
void print_text(const struct report *report)
{
	print_title(report);
	for (unsigned int i = 0; i < report->accesses->len; i++)
		print_access(report->accesses->pdata[i]);
	for (unsigned int i = 0; i < report->accesses->len; i++)
		print_notes(report->accesses->pdata[i], i);
	if (report->allocation)
		print_allocation(report);
	putchar('\n');
}

struct tally {
	unsigned int reports;
	uint64_t count;
};

void print_summary(const GPtrArray *reports, uint64_t lost, bool incomplete)
{
	struct tally proven = {}, possible = {};

	for (unsigned int i = 0; i < reports->len; i++) {
		const struct report *report = reports->pdata[i];
		struct tally *tally = report_is_suspect(report) ? &possible : &proven;

		tally->reports++;
		tally->count = add_counts(tally->count, report->count);
	}
	printf("ksan: %s", reports->len ? "" : "no reports");
	if (proven.reports)
		printf("%u report%s, seen %" PRIu64 " time%s%s", proven.reports,
		       plural(proven.reports), proven.count, plural(proven.count),
		       possible.reports ? "; " : "");
	if (possible.reports)
		printf("%u possible race%s, not proven, seen %" PRIu64 " time%s", possible.reports,
		       plural(possible.reports), possible.count, plural(possible.count));
	if (lost)
		printf("; %" PRIu64 " lost", lost);
	puts(incomplete ? "; some input could not be read" : "");
}
