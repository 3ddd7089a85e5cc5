// SPDX-License-Identifier: GPL-2.0
/* Reports for people. */

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "message.h"
#include "print.h"

static const char *plural(uint64_t count)
{
	return count == 1 ? "" : "s";
}

/* Every line goes through here, since names come from the report and from ELF files. */
static void put_line(GString *line)
{
	char *safe = printable(line->str);

	puts(safe);
	g_free(safe);
	g_string_free(line, TRUE);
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
	GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
	GString *line = g_string_new(report->kind);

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
	put_line(line);
	g_ptr_array_unref(names);
}

static void append_address(GString *line, const struct frame *frame)
{
	g_string_append_printf(line, "0x%016" PRIx64, frame->address);
	if (!frame->image)
		g_string_append(line, " (in no image)");
	else if (frame->image->part == PART_KERNEL)
		g_string_append_printf(line, " (0x%016" PRIx64 " in vmlinux)", frame_offset(frame));
	else
		g_string_append_printf(line, " (%s+0x%" PRIx64 ")", part_name(frame->image->part),
				       frame_offset(frame));
}

static void print_source(unsigned int number, const struct frame *frame, unsigned int depth)
{
	const struct source *source = place_source(frame->place, depth);
	bool inlined = depth + 1 < frame->place->sources->len;
	const char *symbol = frame->place->symbol;
	GString *line = g_string_new(NULL);

	g_string_append_printf(line, "    #%u ", number);
	if (source->function)
		g_string_append(line, source->function);
	else
		append_address(line, frame);

	if (source->file && source->line)
		g_string_append_printf(line, " %s:%u", source->file, source->line);
	else if (source->file)
		g_string_append_printf(line, " %s", source->file);
	else if (symbol && symbol == source->function)
		g_string_append_printf(line, "+0x%" PRIx64, frame_symbol_offset(frame));
	else if (symbol && !inlined)
		g_string_append_printf(line, " (%s+0x%" PRIx64 ")", symbol,
				       frame_symbol_offset(frame));

	if (frame->image && frame->image->part != PART_KERNEL)
		g_string_append_printf(line, " [%s]", frame->image->name);
	if (inlined)
		g_string_append(line, " (inlined)");
	put_line(line);
}

static void print_stack(const struct stack *stack)
{
	unsigned int number = 0;

	for (unsigned int i = 0; i < stack->frames->len; i++) {
		const struct frame *frame = stack_frame(stack, i);

		for (unsigned int depth = 0; depth < frame->place->sources->len; depth++)
			print_source(number++, frame, depth);
	}
	if (stack->cut)
		puts("    (outer frames were not kept)");
	else if (!number)
		puts("    (no stack)");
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
	GString *line = g_string_new(NULL);

	g_string_append_printf(line, "  %s %" PRIu64 " byte%s at 0x%016" PRIx64 " by %s",
			       action(access), access->size, plural(access->size), access->address,
			       access->context);
	if (access->task)
		g_string_append_printf(line, " %s", access->task);
	if (access->pid >= 0)
		g_string_append_printf(line, " (pid %" PRId64 ")", access->pid);
	if (access->cpu >= 0)
		g_string_append_printf(line, " on CPU %" PRId64, access->cpu);
	g_string_append_c(line, ':');
	put_line(line);
	print_stack(&access->stack);
}

void print_text(const struct report *report)
{
	print_title(report);
	for (unsigned int i = 0; i < report->accesses->len; i++)
		print_access(report->accesses->pdata[i]);
	putchar('\n');
}

void print_summary(const GPtrArray *reports, uint64_t lost, bool incomplete)
{
	uint64_t count = 0;

	for (unsigned int i = 0; i < reports->len; i++) {
		const struct report *report = reports->pdata[i];

		count = add_counts(count, report->count);
	}
	if (reports->len)
		printf("ksan: %u report%s, seen %" PRIu64 " time%s", reports->len,
		       plural(reports->len), count, plural(count));
	else
		printf("ksan: no reports");
	if (lost)
		printf("; %" PRIu64 " lost", lost);
	puts(incomplete ? "; some input could not be read" : "");
}
