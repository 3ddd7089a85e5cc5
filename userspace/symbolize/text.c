// SPDX-License-Identifier: GPL-2.0
/* Prints reports and listings as text. */

#include <inttypes.h>
#include <stdio.h>

#include "backtrace.h"
#include "headline.h"
#include "message.h"
#include "print.h"
#include "terminal.h"

#define STACK_INDENT 4
#define NOTE_INDENT 6
#define HISTORY_SHOWN 16

static void print_head(const struct report *report)
{
	g_autofree char *title = report_title(report);
	g_autofree char *subject = report_subject(report);
	g_autofree char *line = g_strdup_printf("%s (%s, %" PRIu64 " time%s, id %s)", title,
						report->evidence, report->count,
						plural(report->count), report->id);

	put_styled(STYLE_TITLE, line);
	if (subject)
		put_linef("  %s", subject);
	if (report->guard && report->guarded == 1)
		put_linef("  the one other place that was seen to share it held %s", report->guard);
	else if (report->guard)
		put_linef("  the %" PRIu64 " other places that were seen to share it all held %s",
			  report->guarded, report->guard);
}

/* Starts at the left margin, because editors look for FILE:LINE there. */
static void print_own_line(const struct report *report, const struct access *access)
{
	g_autofree char *what = side_headline(report, access);
	g_autofree char *place = g_strdup_printf("%s:%u: %s", access->source.file,
						 access->source.line, what);
	g_autofree char *text = g_strconcat("    | ", access->text, NULL);

	put_styled(STYLE_PLACE, place);
	if (access->text)
		put_styled(STYLE_SOURCE, text);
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

static void append_thread(GString *line, const struct access *access)
{
	g_string_append(line, access->context);
	if (access->task)
		g_string_append_printf(line, " %s", access->task);
	if (access->pid >= 0)
		g_string_append_printf(line, " (pid %" PRId64 ")", access->pid);
	if (access->cpu >= 0)
		g_string_append_printf(line, " on CPU %" PRId64, access->cpu);
}

static void append_action(GString *line, const struct access *access)
{
	if (access->address)
		g_string_append_printf(line, "%s at 0x%016" PRIx64 " ", access->name ?: "a lock",
				       access->address);
	else if (access->name)
		g_string_append_printf(line, "%s() ", access->name);
	g_string_append(line, action_phrase(access->action));
}

static void print_access(const struct access *access)
{
	g_autoptr(GString) line = g_string_new("  ");

	if (access->action)
		append_action(line, access);
	else
		g_string_append_printf(line, "%s%s%" PRIu64 " byte%s at 0x%016" PRIx64 "%s",
				       access->free ? "" : action(access), access->free ? "" : " ",
				       access->size, plural(access->size), access->address,
				       access->free ? " freed" : "");
	if (access->context) {
		g_string_append(line, " by ");
		append_thread(line, access);
	}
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

static void print_initialised(const struct access *access)
{
	const struct stack *stack = access_note(access, NOTE_INIT);

	if (stack) {
		put_linef("    %s was initialised at:", access->name ?: "the lock");
		print_stack(stack, NOTE_INDENT);
	} else if (access->defined.file) {
		put_linef("    %s was initialised where %s is defined, at %s:%u",
			  access->name ?: "the lock", access->variable, access->defined.file,
			  access->defined.line);
	}
}

/* @earlier is the side before it, or NULL. */
static void print_notes(const struct access *access, const struct access *earlier,
			unsigned int index)
{
	const GPtrArray *locks = access->notes[NOTE_LOCK];
	const GPtrArray *origins = access->notes[NOTE_ORIGIN];
	const GPtrArray *sleeps = access->notes[NOTE_SLEEP];
	const struct stack *blocks = access_note(access, NOTE_BLOCKS);
	bool new_lock = access->action && (access_note(access, NOTE_INIT) || access->defined.file) &&
			!(earlier && earlier->address == access->address);

	if (!locks->len && !origins->len && !sleeps->len && !blocks && !new_lock)
		return;
	if (access->free)
		puts("  about the free:");
	else if (index < 2)
		printf("  about the %s %s:\n", index ? "second" : "first",
		       access->action ? "step" : "access");
	else
		printf("  about %s %u:\n", access->action ? "step" : "access", index + 1);
	if (new_lock)
		print_initialised(access);
	for (unsigned int i = 0; i < locks->len; i++)
		print_lock(locks->pdata[i]);
	for (unsigned int i = 0; i < origins->len; i++)
		print_origin(origins->pdata[i], !i);
	for (unsigned int i = 0; i < sleeps->len; i++)
		print_sleep(sleeps->pdata[i]);
	if (blocks) {
		puts("    the last blocks that it ran, newest first:");
		print_sequence(blocks, UINT_MAX, NOTE_INDENT);
	}
}

static void print_stack_owner(const struct report *report)
{
	const struct allocation *stack = report->allocation;

	put_linef("  on the stack of task %s (pid %" PRId64 "), where these have had the address:",
		  stack->task ?: "?", stack->pid);
	for (unsigned int i = 0; i < stack->locals->len; i++) {
		const struct local *local = &g_array_index(stack->locals, struct local, i);

		put_linef("    %s, a local of %s%s, at %s:%u", local->name,
			  local->source.function ?: "?", local->returned ? ", which has returned" : "",
			  local->source.file ?: "?", local->source.line);
	}
	if (!stack->locals->len)
		puts("    (no variable is known)");
	puts("  the last functions that this task entered, newest first:");
	print_sequence(&stack->stack, HISTORY_SHOWN, STACK_INDENT);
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
	print_head(report);
	for (unsigned int i = 0; i < report->accesses->len; i++) {
		if (report_access(report, i)->source.line)
			print_own_line(report, report_access(report, i));
	}
	for (unsigned int i = 0; i < report->accesses->len; i++)
		print_access(report->accesses->pdata[i]);
	for (unsigned int i = 0; i < report->accesses->len; i++)
		print_notes(report_access(report, i), i ? report_access(report, i - 1) : NULL, i);
	if (report_is_on_stack(report))
		print_stack_owner(report);
	else if (report->allocation)
		print_allocation(report);
	putchar('\n');
}

/* How many reports, from @first on, are about the same data. */
static unsigned int group_size(const GPtrArray *reports, unsigned int first)
{
	const char *group = ((const struct report *)reports->pdata[first])->group;
	unsigned int end = first + 1;

	while (group && end < reports->len && ((struct report *)reports->pdata[end])->group == group)
		end++;
	return end - first;
}

void print_groups(const GPtrArray *reports)
{
	for (unsigned int i = 0, size; i < reports->len; i += size) {
		const struct report *first = reports->pdata[i];
		g_autofree char *heading = NULL;

		size = group_size(reports, i);
		if (size > 1) {
			heading = g_strdup_printf("== %s: %u reports ==", first->group, size);
			put_styled(STYLE_GROUP, heading);
		}
		for (unsigned int j = 0; j < size; j++)
			print_text(reports->pdata[i + j]);
	}
}

void print_listing_text(const struct listing *listing)
{
	for (unsigned int i = 0; i < listing->events->len; i++) {
		g_autoptr(GString) line = g_string_new(listing_is_trace(listing, i) ?
						       "blocks run by " : "functions entered by ");
		const struct access *thread = report_access(listing->holder, i);

		append_thread(line, thread);
		put_linef("%s, newest first:", line->str);
		print_sequence(&thread->stack, UINT_MAX, STACK_INDENT);
		putchar('\n');
	}
	for (unsigned int i = 0; i < listing->calls->len; i++) {
		const struct call *call = listing->calls->pdata[i];

		printf("indirect call, made %" PRIu64 " time%s:\n", call->count, plural(call->count));
		print_stack(&call->ends, STACK_INDENT);
		putchar('\n');
	}
}
