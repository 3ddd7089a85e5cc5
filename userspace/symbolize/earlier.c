// SPDX-License-Identifier: GPL-2.0
/* Analyses reports, and reads those of earlier runs from raw or JSON files. */

#include <string.h>

#include "earlier.h"
#include "location.h"
#include "merge.h"
#include "message.h"
#include "print.h"
#include "rank.h"
#include "textfile.h"

#define MAX_FILE_MIB 256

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

static void release(void *object)
{
	json_object_put(object);
}

static void add_json(GPtrArray *reports, char **lines, const char *path)
{
	for (unsigned int i = 0; lines[i]; i++) {
		struct json_object *report = json_tokener_parse(lines[i]);

		if (get_text(report, "id") && get_text(report, "kind")) {
			g_ptr_array_add(reports, report);
			continue;
		}
		if (*lines[i] && *lines[i] != '#' && !get_text(report, "kind"))
			complain("%s:%u: not a line of ksan-symbolize --json; it is left out", path,
				 i + 1);
		json_object_put(report);
	}
}

static void add_raw(GPtrArray *reports, char **lines, const char *path,
		    struct symbolizer *symbolizer)
{
	g_autofree char *joined = g_strjoinv("\n", lines);
	g_autofree char *text = g_strconcat(joined, "\n", NULL);
	FILE *file = fmemopen(text, strlen(text), "r");
	struct input *input = input_new();

	input_parse(input, file, path);
	fclose(file);
	for (unsigned int i = 0; i < input->problems->len; i++)
		complain("%s", (char *)input->problems->pdata[i]);
	analyse_reports(input, symbolizer);
	for (unsigned int i = 0; i < input->reports->len; i++)
		g_ptr_array_add(reports, report_json(input->reports->pdata[i]));
	input_free(input);
}

/* An empty file counts as JSON, because --json prints nothing for a run without reports. */
static bool is_json(char **lines)
{
	while (*lines && (!**lines || **lines == '#'))
		lines++;
	return !*lines || **lines == '{';
}

GPtrArray *earlier_read(const char *path, struct symbolizer *symbolizer)
{
	g_auto(GStrv) lines = read_lines(path, MAX_FILE_MIB);
	GPtrArray *reports = g_ptr_array_new_with_free_func(release);

	if (lines && is_json(lines))
		add_json(reports, lines, path);
	else if (lines)
		add_raw(reports, lines, path, symbolizer);
	return reports;
}
