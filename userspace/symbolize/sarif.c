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

/* The name of the file that holds the code of @frame, which may be NULL. */
static char *image_file(const struct frame *frame)
{
	if (!frame || !frame->image || frame->image->part == PART_KERNEL)
		return g_strdup("vmlinux");
	return g_strconcat(frame->image->name, ".ko", NULL);
}

/*
 * GitHub refuses a whole log if one location has no file, so code with no source is placed in
 * the image of @frame. Returns the physical location.
 */
static struct json_object *fill_location(struct json_object *location, const struct source *source,
					 const struct frame *frame)
{
	struct json_object *physical = add_object(location, "physicalLocation");
	g_autofree char *image = image_file(frame);

	add_artifact(physical, source->file ?: image);
	if (source->line)
		add_number(add_object(physical, "region"), "startLine", source->line);
	if (source->function)
		add_text(append_object(add_array(location, "logicalLocations")), "name",
			 source->function);
	return physical;
}

static void fill_stack(struct json_object *stack, const struct access *access, const char *what)
{
	struct json_object *frames = add_array(stack, "frames");

	add_message(stack, what);
	for (unsigned int i = 0; i < access->stack.frames->len; i++) {
		const struct frame *frame = stack_frame(&access->stack, i);

		for (unsigned int depth = 0; depth < frame->place->sources->len; depth++) {
			struct json_object *entry = append_object(frames);

			fill_location(add_object(entry, "location"), place_source(frame->place, depth),
				      frame);
			add_text(entry, "module", frame->image ? frame->image->name : NULL);
		}
	}
}

/* Returns the number of the innermost frame of @access that has a line, or UINT_MAX. */
static unsigned int first_with_line(const struct access *access)
{
	for (unsigned int i = 0; i < access->stack.frames->len; i++) {
		const struct place *place = stack_frame(&access->stack, i)->place;

		if (place_source(place, own_depth(place))->line)
			return i;
	}
	return UINT_MAX;
}

/* A side with no line of its own is placed at its nearest caller that has one. */
static void fill_side(struct json_object *location, const struct access *access)
{
	const unsigned int i = first_with_line(access);
	const struct stack *stack = &access->stack;
	struct json_object *physical;

	if (i != UINT_MAX) {
		const struct place *place = stack_frame(stack, i)->place;

		fill_location(location, place_source(place, own_depth(place)), NULL);
		return;
	}

	/* GitHub asks for a region too. */
	physical = fill_location(location, &access->source,
				 stack->frames->len ? stack_frame(stack, 0) : NULL);
	add_number(add_object(physical, "region"), "startLine", 1);
}

/* A result is shown at one side: the first of those whose line is nearest to the access. */
static const struct access *main_side(const struct report *report)
{
	const struct access *best = report_access(report, 0);

	for (unsigned int i = 1; i < report->accesses->len; i++) {
		if (first_with_line(report_access(report, i)) < first_with_line(best))
			best = report_access(report, i);
	}
	return best;
}

static void add_sides(struct json_object *result, const struct report *report)
{
	struct json_object *first = add_array(result, "locations");
	struct json_object *others = add_array(result, "relatedLocations");
	struct json_object *stacks = add_array(result, "stacks");
	const struct access *shown = main_side(report);

	for (unsigned int i = 0; i < report->accesses->len; i++) {
		const struct access *access = report_access(report, i);
		struct json_object *location = append_object(access == shown ? first : others);
		g_autofree char *action = side_headline(report, access);
		g_autofree char *what = g_strdup_printf("%u: %s", i + 1, action);

		add_message(location, what);
		fill_side(location, access);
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

static struct json_object *driver_json(const GPtrArray *reports)
{
	g_autoptr(GHashTable) kinds = g_hash_table_new(NULL, NULL);
	struct json_object *driver = json_object_new_object(), *rules;

	add_text(driver, "name", "ksan");
	rules = add_array(driver, "rules");
	for (unsigned int i = 0; i < reports->len; i++) {
		const struct report *report = reports->pdata[i];

		if (g_hash_table_add(kinds, (void *)report->kind))
			add_text(append_object(rules), "id", report->kind);
	}
	return driver;
}

/* Writes one result at a time, because a tree of them all takes many times their memory. */
void write_sarif(FILE *file, const GPtrArray *reports, bool complete)
{
	fputs("{\"version\":\"2.1.0\",\"runs\":[{\"tool\":{\"driver\":", file);
	write_json_value(file, driver_json(reports));
	fprintf(file, "},\"invocations\":[{\"executionSuccessful\":%s}],\"results\":[",
		complete ? "true" : "false");
	for (unsigned int i = 0; i < reports->len; i++) {
		struct json_object *result = json_object_new_object();

		fill_result(result, reports->pdata[i]);
		fputs(i ? "," : "", file);
		write_json_value(file, result);
	}
	fputs("]}]}\n", file);
}
