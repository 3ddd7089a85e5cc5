// SPDX-License-Identifier: GPL-2.0
/* Builds the title of a report and the short descriptions of its sides. */

#include <inttypes.h>

#include "headline.h"
#include "rank.h"

static char *title_function(const struct stack *stack)
{
	const struct frame *top;
	unsigned int i;

	if (!stack->frames->len)
		return g_strdup("?");
	top = stack_frame(stack, 0);
	i = own_depth(top->place);
	if (place_source(top->place, i)->function)
		return g_strdup(place_source(top->place, i)->function);
	if (top->image && top->image->part != PART_KERNEL)
		return g_strdup_printf("%s+0x%" PRIx64, top->image->name, frame_offset(top));
	return g_strdup_printf("0x%016" PRIx64, top->address);
}

char *report_title(const struct report *report)
{
	g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
	GString *line = g_string_new(report_is_suspect(report) ? "possible " : "");

	g_string_append(line, report->kind);
	for (unsigned int i = 0; i < report->accesses->len; i++)
		g_ptr_array_add(names, title_function(&report_access(report, i)->stack));

	/* The order of the sides is chance, so sort them to give a race one searchable title. */
	g_ptr_array_sort(names, compare_strings);
	for (unsigned int i = 0; i < names->len; i++) {
		if (!i || !report->detail || !g_str_equal(names->pdata[i], names->pdata[i - 1]))
			g_string_append_printf(line, " %s %s", i ? "/" : "in", (char *)names->pdata[i]);
	}
	return g_string_free(line, FALSE);
}

char *report_subject(const struct report *report)
{
	const struct location *location = &report->location;
	const char *reason = report->detail ?: harm_reason(report->harm);
	GString *line;

	if (!location->name || report->detail)
		return g_strdup(reason);

	line = g_string_new(NULL);
	g_string_printf(line, "on %s", location->name);
	if (location->neighbour)
		g_string_append_printf(line, " and %s", location->neighbour);
	if (location->variable && location->variable != location->name)
		g_string_append_printf(line, " in %s", location->variable);
	if (location->storage)
		g_string_append_printf(line, " (%s)", location->storage);
	if (reason)
		g_string_append_printf(line, ": %s", reason);
	return g_string_free(line, FALSE);
}

const char *action_phrase(const char *action)
{
	static const char * const phrases[][2] = {
		{ "take", "taken" }, { "take-shared", "taken for reading" },
		{ "release", "released" }, { "release-shared", "released as a reader" },
		{ "initialise", "initialised" }, { "destroy", "destroyed" }, { "free", "freed" },
		{ "call", "called" }, { "return", "return" }, { "run", "code to be run" },
		{ "start", "started" },
	};

	for (size_t i = 0; i < G_N_ELEMENTS(phrases); i++) {
		if (g_str_equal(phrases[i][0], action))
			return phrases[i][1];
	}
	return action;
}

static const char *verb(const struct access *access)
{
	if (access->action)
		return action_phrase(access->action);
	if (access->free || access->assertion)
		return access->free ? "free" : "assertion";
	return access->update ? "update" : access->write ? "write" : "read";
}

char *side_headline(const struct report *report, const struct access *access)
{
	const GPtrArray *locks = access->notes[NOTE_LOCK];
	GString *line = g_string_new(access->marked && !access->assertion ? "marked " : "");

	if (access->action && access->name)
		g_string_append_printf(line, "%s ", access->name);
	g_string_append(line, verb(access));
	if (report->location.neighbour && access->name)
		g_string_append_printf(line, " of %s", access->name);
	if (access->reordered)
		g_string_append(line, ", with no barrier before the next marked store");
	for (unsigned int i = 0; i < locks->len; i++) {
		const struct note *lock = locks->pdata[i];

		g_string_append_printf(line, "%s%s%s", i ? " and " : ", holding ",
				       lock->text ?: "a lock", lock->shared ? " (shared)" : "");
	}
	return g_string_free(line, FALSE);
}
