// SPDX-License-Identifier: GPL-2.0
/* Prints reports and listings as JSON, one object a line. */

#include <inttypes.h>

#include "jsonkit.h"
#include "print.h"
#include "rank.h"

/* Adds a number as a string, since many JSON readers keep only 53 bits of a number. */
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
	if (frame->cfa)
		add_hex(object, "cfa", frame->cfa, 16);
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
		/* An object may hold several stacks, so the flag is named after its stack. */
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

static void add_note(struct json_object *object, const char *name, const struct access *access,
		     enum note_kind kind)
{
	if (access_note(access, kind))
		add_stack(object, name, access_note(access, kind));
}

static struct json_object *position_json(const struct source *source)
{
	struct json_object *object = json_object_new_object();

	add_text(object, "file", source->file);
	add_number(object, "line", source->line);
	return object;
}

/* A static lock is initialised where it is defined. */
static void add_initialised(struct json_object *object, const struct access *access)
{
	struct json_object *frames;

	add_note(object, "initialised", access, NOTE_INIT);
	if (access_note(access, NOTE_INIT) || !access->defined.file)
		return;

	frames = json_object_new_array();
	json_object_array_add(frames, position_json(&access->defined));
	json_object_object_add(object, "initialised", frames);
}

static void add_thread(struct json_object *object, const struct access *access)
{
	add_text(object, "context", access->context);
	add_text(object, "task", access->task);
	if (access->pid >= 0)
		add_number(object, "pid", access->pid);
	if (access->cpu >= 0)
		add_number(object, "cpu", access->cpu);
}

static void add_action(struct json_object *object, const struct access *access)
{
	add_text(object, "deed", access->action);
	if (access->address)
		add_hex(object, "address", access->address, 16);
	add_initialised(object, access);
}

static void add_memory_access(struct json_object *object, const struct access *access)
{
	add_bool(object, "write", access->write);
	add_number(object, "size", access->size);
	add_hex(object, "address", access->address, 16);
	add_bool(object, "marked", access->marked);
	if (access->update)
		add_bool(object, "update", true);
	if (access->reordered)
		add_bool(object, "reordered", true);
	if (access->assertion)
		add_bool(object, "assert", true);
	if (access->free)
		add_bool(object, "free", true);
}

static void add_own_line(struct json_object *object, const struct access *access)
{
	struct json_object *source;

	if (!access->source.line)
		return;

	source = position_json(&access->source);
	add_text(source, "function", access->source.function);
	add_text(source, "text", access->text);
	json_object_object_add(object, "source", source);
}

static struct json_object *side_json(const struct access *access)
{
	struct json_object *object = json_object_new_object();

	(access->action ? add_action : add_memory_access)(object, access);
	add_text(object, "name", access->name);
	add_own_line(object, access);
	return object;
}

static struct json_object *access_json(const struct access *access)
{
	struct json_object *object = side_json(access);

	add_thread(object, access);
	add_stack(object, "stack", &access->stack);
	add_notes(object, "locks", access->notes[NOTE_LOCK], lock_json);
	add_notes(object, "origin", access->notes[NOTE_ORIGIN], origin_json);
	add_note(object, "sleep", access, NOTE_SLEEP);
	add_note(object, "blocks", access, NOTE_BLOCKS);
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

static void add_locals(struct json_object *location, const GArray *locals)
{
	struct json_object *array = json_object_new_array();

	for (unsigned int i = 0; i < locals->len; i++) {
		const struct local *local = &g_array_index(locals, struct local, i);
		struct json_object *object = position_json(&local->source);

		add_text(object, "variable", local->name);
		add_text(object, "function", local->source.function);
		add_number(object, "offset", local->offset);
		if (local->returned)
			add_bool(object, "returned", true);
		json_object_array_add(array, object);
	}
	json_object_object_add(location, "locals", array);
}

static void add_allocation(struct json_object *location, const struct report *report)
{
	const struct allocation *allocation = report->allocation;
	uint64_t offset;

	add_hex(location, "address", allocation->base, 16);
	add_number(location, "size", allocation->size);
	if (report_offset(report, &offset))
		add_number(location, "offset", offset);
	if (!report_is_on_stack(report)) {
		add_stack(location, "allocated", &allocation->stack);
		return;
	}

	add_text(location, "task", allocation->task);
	if (allocation->pid >= 0)
		add_number(location, "pid", allocation->pid);
	add_locals(location, allocation->locals);
	add_stack(location, "history", &allocation->stack);
}

static void add_location(struct json_object *object, const struct report *report)
{
	const struct location *known = &report->location;
	const struct stack *freed = freeing_stack(report);
	struct json_object *location;

	if (!known->storage && !known->name)
		return;

	location = json_object_new_object();
	add_text(location, "storage", known->storage);
	add_text(location, "name", known->name);
	add_text(location, "neighbour", known->neighbour);
	add_text(location, "variable", known->variable);
	add_text(location, "function", known->defined.function);
	if (known->defined.file)
		json_object_object_add(location, "defined", position_json(&known->defined));
	if (report->allocation)
		add_allocation(location, report);
	if (freed)
		add_stack(location, "freed", freed);
	if (report_access(report, 0)->action)
		add_initialised(location, report_access(report, 0));
	json_object_object_add(object, "location", location);
}

static struct json_object *report_json(const struct report *report)
{
	struct json_object *object = json_object_new_object();
	struct json_object *accesses = json_object_new_array();

	add_text(object, "id", report->id);
	add_text(object, "kind", report->kind);
	add_text(object, "evidence", report->evidence);
	add_number(object, "count", report->count);
	add_text(object, "detail", report->detail);
	for (unsigned int i = 0; i < report->accesses->len; i++)
		json_object_array_add(accesses, access_json(report->accesses->pdata[i]));
	json_object_object_add(object, "accesses", accesses);
	add_location(object, report);
	add_text(object, "group", report->group);
	add_text(object, "harm", harm_name(report->harm));
	add_text(object, "value", report->value);
	if (report->guard) {
		struct json_object *guard = add_object(object, "guard");

		add_text(guard, "name", report->guard);
		add_number(guard, "accesses", report->guarded);
	}
	return object;
}

struct json_object *report_outline(const struct report *report)
{
	struct json_object *object = json_object_new_object();
	struct json_object *accesses = add_array(object, "accesses");

	add_text(object, "id", report->id);
	add_text(object, "kind", report->kind);
	for (unsigned int i = 0; i < report->accesses->len; i++) {
		const struct access *access = report_access(report, i);
		struct json_object *side = side_json(access);

		if (access->stack.frames->len)
			json_object_array_add(add_array(side, "stack"),
					      source_json(stack_frame(&access->stack, 0), 0));
		json_object_array_add(accesses, side);
	}
	return object;
}

void print_json(const struct report *report)
{
	put_json(report_json(report));
}

void print_listing_json(const struct listing *listing)
{
	for (unsigned int i = 0; i < listing->events->len; i++) {
		const struct access *thread = report_access(listing->holder, i);
		struct json_object *object = json_object_new_object();

		add_text(object, "kind", listing_is_trace(listing, i) ? "trace" : "history");
		add_thread(object, thread);
		add_stack(object, "frames", &thread->stack);
		put_json(object);
	}
	for (unsigned int i = 0; i < listing->calls->len; i++) {
		const struct call *call = listing->calls->pdata[i];
		struct json_object *object = json_object_new_object();

		add_text(object, "kind", "indirect-call");
		add_number(object, "count", call->count);
		add_stack(object, "frames", &call->ends);
		put_json(object);
	}
}
