// SPDX-License-Identifier: GPL-2.0
/* A report and its parts: their lifetime, and what follows from their fields. */

#include <string.h>

#include "report.h"

static void stack_init(struct stack *stack)
{
	stack->frames = g_array_new(FALSE, FALSE, sizeof(struct frame));
}

static void note_free(void *data)
{
	struct note *note = data;

	g_array_unref(note->stack.frames);
	g_free(note);
}

static void allocation_free(struct allocation *allocation)
{
	if (!allocation)
		return;
	g_array_unref(allocation->stack.frames);
	g_array_unref(allocation->locals);
	g_free(allocation);
}

static void access_free(void *data)
{
	struct access *access = data;

	for (enum note_kind kind = 0; kind < NOTE_KINDS; kind++)
		g_ptr_array_unref(access->notes[kind]);
	g_array_unref(access->stack.frames);
	g_free(access);
}

struct report *report_new(const struct session *session)
{
	struct report *report = g_new0(struct report, 1);
	struct image *kernel = g_new0(struct image, 1);

	kernel->name = g_intern_static_string("vmlinux");
	kernel->build_id = session->build_id;
	kernel->part = PART_KERNEL;
	kernel->base = session->offset;

	report->session = session;
	report->images = g_ptr_array_new_with_free_func(g_free);
	report->accesses = g_ptr_array_new_with_free_func(access_free);
	g_ptr_array_add(report->images, kernel);
	return report;
}

void report_free(void *data)
{
	struct report *report = data;

	if (!report)
		return;
	allocation_free(report->allocation);
	g_ptr_array_unref(report->accesses);
	g_ptr_array_unref(report->images);
	g_free(report);
}

struct access *report_add_access(struct report *report)
{
	struct access *access = g_new0(struct access, 1);

	stack_init(&access->stack);
	for (enum note_kind kind = 0; kind < NOTE_KINDS; kind++)
		access->notes[kind] = g_ptr_array_new_with_free_func(note_free);
	g_ptr_array_add(report->accesses, access);
	return access;
}

struct note *access_add_note(struct access *access, enum note_kind kind)
{
	struct note *note = g_new0(struct note, 1);

	stack_init(&note->stack);
	g_ptr_array_add(access->notes[kind], note);
	return note;
}

struct allocation *report_add_allocation(struct report *report)
{
	report->allocation = g_new0(struct allocation, 1);
	stack_init(&report->allocation->stack);
	report->allocation->locals = g_array_new(FALSE, FALSE, sizeof(struct local));
	return report->allocation;
}

const struct image *report_image(const struct report *report, uint64_t number)
{
	for (unsigned int i = 0; i < report->images->len; i++) {
		const struct image *image = report->images->pdata[i];

		if (image->number == number)
			return image;
	}
	return NULL;
}

bool report_is_suspect(const struct report *report)
{
	return g_str_equal(report->evidence, "undecided") ||
	       g_str_equal(report->evidence, "changed") ||
	       g_str_equal(report->evidence, "near-miss");
}

bool report_offset(const struct report *report, uint64_t *offset)
{
	const struct allocation *allocation = report->allocation;
	uint64_t first = 0;

	for (unsigned int i = 0; i < report->accesses->len; i++) {
		const struct access *access = report->accesses->pdata[i];

		first = MAX(first, access->address);
	}
	*offset = first - allocation->base;
	return first >= allocation->base && *offset < allocation->size;
}

const char *part_name(enum part part)
{
	static const char * const names[] = {
		[PART_KERNEL] = "kernel",
		[PART_CORE] = "core",
		[PART_INIT] = "init",
	};

	return names[part];
}

int compare_strings(const void *a, const void *b)
{
	return strcmp(*(char * const *)a, *(char * const *)b);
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

unsigned int own_depth(const struct place *place)
{
	unsigned int i = 0;

	while (i + 1 < place->sources->len && is_kernel_header(place_source(place, i)->file))
		i++;
	return i;
}
