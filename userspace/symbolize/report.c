// SPDX-License-Identifier: GPL-2.0
/* The lifetime of a report and its parts. */

#include "report.h"

static void access_free(void *data)
{
	struct access *access = data;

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
	g_ptr_array_unref(report->accesses);
	g_ptr_array_unref(report->images);
	g_free(report);
}

struct access *report_add_access(struct report *report)
{
	struct access *access = g_new0(struct access, 1);

	access->stack.frames = g_array_new(FALSE, FALSE, sizeof(struct frame));
	g_ptr_array_add(report->accesses, access);
	return access;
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
