// SPDX-License-Identifier: GPL-2.0
/* Reports for programs: one object a line. */

#include <inttypes.h>
#include <stdio.h>

#include <json.h>

#include "print.h"

static void add_text(struct json_object *object, const char *name, const char *text)
{
	g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;

	if (valid)
		json_object_object_add(object, name, json_object_new_string(valid));
}

static void add_number(struct json_object *object, const char *name, uint64_t number)
{
	json_object_object_add(object, name, json_object_new_uint64(number));
}

static void add_bool(struct json_object *object, const char *name, bool value)
{
	json_object_object_add(object, name, json_object_new_boolean(value));
}

/* As a string, since many readers keep only 53 bits of a number. */
static void add_hex(struct json_object *object, const char *name, uint64_t number, int digits)
{
	g_autofree char *text = g_strdup_printf("0x%0*" PRIx64, digits, number);

	add_text(object, name, text);
}

static struct json_object *source_json(const struct frame *frame, unsigned int depth)
{
	const struct source *source = place_source(frame->place, depth);
	struct json_object *object = json_object_new_object();

	add_text(object, "function", source->function);
	add_text(object, "file", source->file);
	if (source->line)
		add_number(object, "line", source->line);
	if (frame->image)
		add_text(object, "image", frame->image->name);
	if (depth + 1 < frame->place->sources->len)
		add_bool(object, "inlined", true);
	if (source->function && source->line)
		return object;

	add_hex(object, "address", frame->address, 16);
	if (frame->image)
		add_hex(object, "offset", frame_offset(frame), 1);
	if (frame->image && frame->image->part != PART_KERNEL)
		add_text(object, "part", part_name(frame->image->part));
	return object;
}

static void add_stack(struct json_object *object, const char *name, const struct stack *stack)
{
	struct json_object *frames = json_object_new_array();

	for (unsigned int i = 0; i < stack->frames->len; i++) {
		const struct frame *frame = stack_frame(stack, i);

		for (unsigned int depth = 0; depth < frame->place->sources->len; depth++)
			json_object_array_add(frames, source_json(frame, depth));
	}
	json_object_object_add(object, name, frames);
	if (stack->cut)
		add_bool(object, "cut", true);
}

static struct json_object *access_json(const struct access *access)
{
	struct json_object *object = json_object_new_object();

	add_bool(object, "write", access->write);
	add_number(object, "size", access->size);
	add_hex(object, "address", access->address, 16);
	add_bool(object, "marked", access->marked);
	if (access->assertion)
		add_bool(object, "assert", true);
	add_text(object, "context", access->context);
	add_text(object, "task", access->task);
	if (access->pid >= 0)
		add_number(object, "pid", access->pid);
	if (access->cpu >= 0)
		add_number(object, "cpu", access->cpu);
	add_stack(object, "stack", &access->stack);
	return object;
}

/* json-c lets DEL, the C1 controls and the direction marks through, and terminals obey them. */
static void put_line(const char *json)
{
	for (const char *next; *json; json = next) {
		gunichar c = g_utf8_get_char(json);

		next = g_utf8_next_char(json);
		if (c <= UINT16_MAX && c != ' ' && (!g_unichar_isprint(c) || g_unichar_isspace(c)))
			printf("\\u%04x", c);
		else
			fwrite_unlocked(json, 1, next - json, stdout);
	}
	putchar('\n');
}

void print_json(const struct report *report)
{
	struct json_object *object = json_object_new_object();
	struct json_object *accesses = json_object_new_array();

	add_text(object, "id", report->id);
	add_text(object, "kind", report->kind);
	add_text(object, "evidence", report->evidence);
	add_number(object, "count", report->count);
	for (unsigned int i = 0; i < report->accesses->len; i++)
		json_object_array_add(accesses, access_json(report->accesses->pdata[i]));
	json_object_object_add(object, "accesses", accesses);
	put_line(json_object_to_json_string_ext(object, JSON_C_TO_STRING_NOSLASHESCAPE));
	json_object_put(object);
}
