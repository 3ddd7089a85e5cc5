// SPDX-License-Identifier: GPL-2.0
/* Analyses reports, and reads those of earlier runs from raw or JSON files. */

#include <errno.h>

#include "earlier.h"
#include "jsonfile.h"
#include "location.h"
#include "merge.h"
#include "message.h"
#include "print.h"
#include "rank.h"

/* How many raw reports are held at a time. Each batch is merged and ranked by itself. */
#define BATCH_REPORTS 16384

struct reader {
	struct symbolizer *symbolizer;
	earlier_visit *visit;
	void *data;
};

void analyse_reports(struct input *input, struct symbolizer *symbolizer)
{
	for (unsigned int i = 0; i < input->reports->len; i++)
		symbolize_report(symbolizer, input->reports->pdata[i]);
	merge_reports(input);
	for (unsigned int i = 0; i < input->reports->len; i++) {
		locate_data(input->reports->pdata[i]);
		assess_report(input->reports->pdata[i]);
	}
	rank_reports(input->reports);
}

static void read_json(const struct reader *reader, struct json_file *json)
{
	struct json_object *object;

	/* A listing's objects have a kind and no id. */
	while ((object = json_file_next(json))) {
		if (!get_text(object, "kind"))
			json_file_reject(json, "not a report of ksan-symbolize --json");
		else if (get_text(object, "id"))
			reader->visit(object, reader->data);
		json_object_put(object);
	}
}

static void visit_batch(struct input *input, const struct reader *reader)
{
	analyse_reports(input, reader->symbolizer);
	for (unsigned int i = 0; i < input->reports->len; i++) {
		struct json_object *outline = report_outline(input->reports->pdata[i]);

		reader->visit(outline, reader->data);
		json_object_put(outline);
	}
	g_ptr_array_set_size(input->reports, 0);
}

static void visit_full_batch(struct input *input, void *reader)
{
	if (input->reports->len == BATCH_REPORTS)
		visit_batch(input, reader);
}

static void read_raw(struct reader *reader, FILE *file, const char *path, uint64_t lines_read)
{
	struct input *input = input_new();

	input->on_report = visit_full_batch;
	input->data = reader;
	input_parse_earlier(input, file, path, lines_read);
	for (unsigned int i = 0; i < input->problems->len; i++)
		complain("%s", (char *)input->problems->pdata[i]);
	visit_batch(input, reader);
	input_free(input);
}

void earlier_read(const char *path, struct symbolizer *symbolizer, earlier_visit *visit, void *data)
{
	struct json_file json = { .file = fopen(path, "re"), .path = path };
	struct reader reader = { symbolizer, visit, data };

	if (!json.file) {
		complain("%s: %s", path, g_strerror(errno));
		return;
	}
	if (json_file_begin(&json))
		read_json(&reader, &json);
	else
		read_raw(&reader, json.file, path, json.line);
	fclose(json.file);
}
