// SPDX-License-Identifier: GPL-2.0
/* Prints stacks as text. */

#include <inttypes.h>
#include <stdio.h>

#include "backtrace.h"
#include "message.h"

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

static void print_source(unsigned int number, const struct frame *frame, unsigned int depth,
			 int indent)
{
	g_autoptr(GString) line = g_string_new(NULL);
	const struct source *source = place_source(frame->place, depth);
	bool inlined = depth + 1 < frame->place->sources->len;
	const char *symbol = frame->place->symbol;

	g_string_append_printf(line, "%*s#%u ", indent, "", number);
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
	put_line(line->str);
}

void print_sequence(const struct stack *stack, unsigned int limit, int indent)
{
	for (unsigned int i = 0; i < MIN(stack->frames->len, limit); i++)
		print_source(i, stack_frame(stack, i), own_depth(stack_frame(stack, i)->place), indent);
	if (stack->frames->len > limit)
		printf("%*s(and %u more)\n", indent, "", stack->frames->len - limit);
}

void print_stack(const struct stack *stack, int indent)
{
	unsigned int number = 0;

	for (unsigned int i = 0; i < stack->frames->len; i++) {
		const struct frame *frame = stack_frame(stack, i);

		for (unsigned int depth = 0; depth < frame->place->sources->len; depth++)
			print_source(number++, frame, depth, indent);
	}
	if (stack->cut)
		printf("%*s(outer frames were not kept)\n", indent, "");
	else if (!number)
		printf("%*s(no stack)\n", indent, "");
}
