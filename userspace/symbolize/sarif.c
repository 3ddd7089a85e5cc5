// SPDX-License-Identifier: GPL-2.0
/* Reports for code review, in SARIF 2.1.0. */

#include "headline.h"
#include "jsonkit.h"
#include "print.h"

/* Doubles each brace, because a single one starts a placeholder in SARIF. */
static void add_message(struct json_object *object, const char *text)
{
	g_autoptr(GString) escaped = g_string_new(text);

	g_string_replace(escaped, "{", "{{", 0);
	g_string_replace(escaped, "}", "}}", 0);
	add_text(add_object(object, "message"), "text", escaped->str);
}

/* Review tools know a file by its path from the top of the checkout, where CI runs. */
static void add_artifact(struct json_object *physical, const char *file)
{
	g_autofree char *directory = g_get_current_dir();
	g_autofree char *here = g_strconcat(directory, "/", NULL);
	const char *path = g_str_has_prefix(file, here) ? file + strlen(here) : file;
	g_autofree char *escaped = g_uri_escape_string(path, "/", FALSE);
	g_autofree char *uri = g_strconcat(g_path_is_absolute(path) ? "file://" : "", escaped, NULL);

	add_text(add_object(physical, "artifactLocation"), "uri", uri);
}

static void fill_location(struct json_object *location, const struct source *source)
{
	if (source->file) {
		struct json_object *physical = add_object(location, "physicalLocation");

		add_artifact(physical, source->file);
		if (source->line)
			add_number(add_object(physical, "region"), "startLine", source->line);
	}
	if (source->function)
		add_text(append_object(add_array(location, "logicalLocations")), "name",
			 source->function);
}

static void fill_stack(struct json_object *stack, const struct access *access, const char *what)
{
	struct json_object *frames = add_array(stack, "frames");

	add_message(stack, what);
	for (unsigned int i = 0; i < access->stack.frames->len; i++) {
		const struct frame *frame = stack_frame(&access->stack, i);

		for (unsigned int depth = 0; depth < frame->place->sources->len; depth++) {
			struct json_object *entry = append_object(frames);

			fill_location(add_object(entry, "location"), place_source(frame->place, depth));
			add_text(entry, "module", frame->image ? frame->image->name : NULL);
		}
	}
}

static void add_sides(struct json_object *result, const struct report *report)
{
	struct json_object *first = add_array(result, "locations");
	struct json_object *others = add_array(result, "relatedLocations");
	struct json_object *stacks = add_array(result, "stacks");

	for (unsigned int i = 0; i < report->accesses->len; i++) {
		const struct access *access = report_access(report, i);
		struct json_object *location = append_object(i ? others : first);
		g_autofree char *action = side_headline(access);
		g_autofree char *what = g_strdup_printf("%u: %s", i + 1, action);

		add_message(location, what);
		fill_location(location, &access->source);
		fill_stack(append_object(stacks), access, what);
	}
}

static void fill_result(struct json_object *result, const struct report *report)
{
	g_autofree char *title = report_title(report);
	g_autofree char *subject = report_subject(report);
	g_autofree char *text = g_strjoin(", ", title, subject, NULL);

	add_text(result, "ruleId", report->kind);
	add_text(result, "level", report_is_suspect(report) ? "note" :
				  report->harm < HARM_CHANGED ? "error" : "warning");
	add_message(result, text);
	add_text(add_object(result, "partialFingerprints"), "ksan/v1", report->id);
	add_number(result, "occurrenceCount", CLAMP(report->count, 1, INT32_MAX));
	add_sides(result, report);
}

void write_sarif(FILE *file, const GPtrArray *reports, bool complete)
{
	g_autoptr(GHashTable) kinds = g_hash_table_new(NULL, NULL);
	struct json_object *log = json_object_new_object();
	struct json_object *run, *driver, *rules, *results;

	add_text(log, "version", "2.1.0");
	run = append_object(add_array(log, "runs"));
	driver = add_object(add_object(run, "tool"), "driver");
	add_text(driver, "name", "ksan");
	rules = add_array(driver, "rules");
	add_bool(append_object(add_array(run, "invocations")), "executionSuccessful", complete);
	results = add_array(run, "results");

	for (unsigned int i = 0; i < reports->len; i++) {
		const struct report *report = reports->pdata[i];

		if (g_hash_table_add(kinds, (void *)report->kind))
			add_text(append_object(rules), "id", report->kind);
		fill_result(append_object(results), report);
	}
	write_json(file, log);
}
