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
	if (stack->cut) {
		/* An access has a sleep beside its own stack, and a location has two stacks. */
		g_autofree char *cut = g_str_equal(name, "stack") ? g_strdup("cut") :
								   g_strconcat(name, "_cut", NULL);

		add_bool(object, cut, true);
	}
}

static struct json_object *lock_json(const struct note *lock)
{
	struct json_object *object = json_object_new_object();

	add_text(object, "name", lock->text);
	add_bool(object, "shared", lock->shared);
	add_stack(object, "stack", &lock->stack);
	return object;
}

static struct json_object *origin_json(const struct note *origin)
{
	struct json_object *object = json_object_new_object();

	add_text(object, "what", origin->text);
	add_stack(object, "stack", &origin->stack);
	return object;
}

static void add_notes(struct json_object *object, const char *name, const GPtrArray *notes,
		      struct json_object *(*note_json)(const struct note *))
{
	struct json_object *array;

	if (!notes->len)
		return;
	array = json_object_new_array();
	for (unsigned int i = 0; i < notes->len; i++)
		json_object_array_add(array, note_json(notes->pdata[i]));
	json_object_object_add(object, name, array);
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
	if (access->free)
		add_bool(object, "free", true);
	add_text(object, "context", access->context);
	add_text(object, "task", access->task);
	if (access->pid >= 0)
		add_number(object, "pid", access->pid);
	if (access->cpu >= 0)
		add_number(object, "cpu", access->cpu);
	add_stack(object, "stack", &access->stack);
	add_notes(object, "locks", access->notes[NOTE_LOCK], lock_json);
	add_notes(object, "origin", access->notes[NOTE_ORIGIN], origin_json);
	if (access->notes[NOTE_SLEEP]->len) {
		const struct note *sleep = access->notes[NOTE_SLEEP]->pdata[0];

		add_stack(object, "sleep", &sleep->stack);
	}
	return object;
}

static const struct stack *freeing_stack(const struct report *report)
{
	for (unsigned int i = 0; i < report->accesses->len; i++) {
		const struct access *access = report->accesses->pdata[i];

		if (access->free)
			return &access->stack;
	}
	return NULL;
}

static void add_location(struct json_object *object, const struct report *report)
{
	const struct allocation *allocation = report->allocation;
	const struct stack *freed = freeing_stack(report);
	struct json_object *location;
	uint64_t offset;

	if (!allocation && !freed)
		return;
	location = json_object_new_object();
	add_text(location, "storage", allocation ? allocation->storage : "heap");
	if (allocation) {
		add_hex(location, "address", allocation->base, 16);
		add_number(location, "size", allocation->size);
		if (report_offset(report, &offset))
			add_number(location, "offset", offset);
		add_stack(location, "allocated", &allocation->stack);
	}
	if (freed)
		add_stack(location, "freed", freed);
	json_object_object_add(object, "location", location);
}

/* json-c lets DEL, the C1 controls and the direction marks through, and terminals obey them. */
static void put_json(const char *json)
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
	add_location(object, report);
	put_json(json_object_to_json_string_ext(object, JSON_C_TO_STRING_NOSLASHESCAPE));
	json_object_put(object);
}
