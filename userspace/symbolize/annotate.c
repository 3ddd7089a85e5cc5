// SPDX-License-Identifier: GPL-2.0
/* Adds symbols to a raw file. All its other bytes are kept, even those of damaged reports. */

#include <inttypes.h>

#include "annotate.h"
#include "message.h"

/* @frames maps a line number to the frame whose symbol that line lacks. */
static void collect_stack(GHashTable *frames, const struct stack *stack)
{
	for (unsigned int i = 0; i < stack->frames->len; i++) {
		struct frame *frame = stack_frame(stack, i);

		if (frame->place->symbol && !frame->saved_symbol)
			g_hash_table_insert(frames, &frame->line_number, frame);
	}
}

static void collect_report(GHashTable *frames, const struct report *report)
{
	for (unsigned int i = 0; i < report->accesses->len; i++) {
		const struct access *access = report_access(report, i);

		collect_stack(frames, &access->stack);
		for (enum note_kind kind = 0; kind < NOTE_KINDS; kind++) {
			for (unsigned int j = 0; j < access->notes[kind]->len; j++) {
				const struct note *note = access->notes[kind]->pdata[j];

				collect_stack(frames, &note->stack);
			}
		}
	}
	if (report->allocation)
		collect_stack(frames, &report->allocation->stack);
}

static void print_symbol(const struct frame *frame)
{
	fputs(" symbol=", stdout);
	for (const char *c = frame->place->symbol; *c; c++)
		printf(g_ascii_isgraph(*c) && *c != '\\' ? "%c" : "\\x%02x", (unsigned char)*c);
	printf(" symbol-offset=0x%" PRIx64, frame_symbol_offset(frame));
}

/* Counts lines as line_read() does: a run of CRs, with or without an LF, is one line end. */
static void print_lines(const char *text, size_t length, GHashTable *frames)
{
	uint64_t line_number = 0;

	for (size_t i = 0; i < length; i++) {
		if ((text[i] == '\r' || text[i] == '\n') && (!i || text[i - 1] != '\r')) {
			const struct frame *frame;

			line_number++;
			frame = g_hash_table_lookup(frames, &line_number);
			if (frame)
				print_symbol(frame);
		}
		putchar(text[i]);
	}
}

void print_annotated(const char *path, const struct input *input, struct symbolizer *symbolizer)
{
	g_autoptr(GHashTable) frames = g_hash_table_new(g_int64_hash, g_int64_equal);
	g_autoptr(GError) error = NULL;
	g_autofree char *text = NULL;
	size_t length;

	if (!g_file_get_contents(path, &text, &length, &error)) {
		complain("%s", error->message);
		return;
	}
	for (unsigned int i = 0; i < input->reports->len; i++) {
		symbolize_report(symbolizer, input->reports->pdata[i]);
		collect_report(frames, input->reports->pdata[i]);
	}
	print_lines(text, length, frames);
}
