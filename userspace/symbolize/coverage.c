// SPDX-License-Identifier: GPL-2.0
/* Prints which instrumented lines ran, and which shared data with another context. */

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "coverage.h"
#include "jsonkit.h"
#include "message.h"
#include "sources.h"

struct line {
	struct source source;
	const struct object *object;
	uint64_t runs;
	bool shared;
};

/* Lines that follow each other, with their totals. */
struct span {
	const struct line *lines;
	unsigned int count;
	unsigned int ran;
	unsigned int shared;
	uint64_t most_runs;
};

static void add_sites(GArray *lines, const struct listing *listing)
{
	for (unsigned int i = 0; i < listing->sites->len; i++) {
		const struct site *site = &g_array_index(listing->sites, struct site, i);
		const struct place *place = site->frame.place;
		struct line line = {
			*place_source(place, own_depth(place)), place->object,
			MAX(site->runs, site->shared), site->shared
		};

		if (line.source.line && line.source.function)
			g_array_append_val(lines, line);
	}
}

static int compare_lines(const void *a, const void *b)
{
	const struct source *one = &((const struct line *)a)->source;
	const struct source *two = &((const struct line *)b)->source;

	return strcmp(one->file, two->file) ?: (one->line > two->line) - (one->line < two->line);
}

static void fold_lines(GArray *lines)
{
	struct line *all = (struct line *)lines->data;
	unsigned int kept = 0;

	g_array_sort(lines, compare_lines);
	for (unsigned int i = 0; i < lines->len; i++) {
		if (kept && !compare_lines(&all[kept - 1], &all[i])) {
			all[kept - 1].runs = add_counts(all[kept - 1].runs, all[i].runs);
			all[kept - 1].shared |= all[i].shared;
		} else {
			all[kept++] = all[i];
		}
	}
	g_array_set_size(lines, kept);
}

/* Sums the lines from @first on that share its file, and with @one_function its function. */
static struct span span_from(const struct line *first, const struct line *end, bool one_function)
{
	struct span span = { .lines = first };

	for (const struct line *line = first; line < end; line++) {
		if (line->source.file != first->source.file ||
		    (one_function && line->source.function != first->source.function))
			break;
		span.count++;
		span.ran += !!line->runs;
		span.shared += line->shared;
		span.most_runs = MAX(span.most_runs, line->runs);
	}
	return span;
}

static void print_function_text(const struct span *function)
{
	const struct source *source = &function->lines->source;

	put_linef("%s:%u: %s: %u of %u line%s ran, %u touched shared data", source->file,
		  source->line, source->function, function->ran, function->count,
		  plural(function->count), function->shared);
}

static void print_function_json(const struct span *function)
{
	struct json_object *object = json_object_new_object(), *lines;

	add_text(object, "kind", "coverage");
	add_text(object, "file", function->lines->source.file);
	add_text(object, "function", function->lines->source.function);
	lines = add_array(object, "lines");
	for (unsigned int i = 0; i < function->count; i++) {
		struct json_object *line = append_object(lines);

		add_number(line, "line", function->lines[i].source.line);
		add_number(line, "runs", function->lines[i].runs);
		add_bool(line, "shared", function->lines[i].shared);
	}
	put_json(object);
}

/* lcov refuses a name that starts on two lines, as one that #ifdef defines twice. */
static void print_function_lcov(const struct span *function, bool name_taken)
{
	g_autoptr(GString) name = g_string_new(function->lines->source.function);
	const struct source *source = &function->lines->source;

	if (name_taken)
		g_string_append_printf(name, "@%u", source->line);
	put_linef("FN:%u,%s", source->line, name->str);
	put_linef("FNDA:%" PRIu64 ",%s", function->most_runs, name->str);
}

/*
 * lcov cannot show sharing, so a line's first branch is taken if it shared data. The second is
 * taken if it ran, because lcov 2 refuses a line that ran and took none of its branches.
 */
static void print_line_lcov(const struct line *line)
{
	const unsigned int number = line->source.line;

	printf("DA:%u,%" PRIu64 "\n", number, line->runs);
	printf("BRDA:%u,0,0,%s\n", number, line->shared ? "1" : line->runs ? "0" : "-");
	printf("BRDA:%u,0,1,%s\n", number, line->runs ? "1" : "-");
}

static void print_file_lcov(const struct span *file)
{
	g_autoptr(GHashTable) named = g_hash_table_new(NULL, NULL);
	const struct line *end = file->lines + file->count;
	const char *name = file->lines->source.file;
	struct span function;

	put_linef("SF:%s", g_path_is_absolute(name) ? name :
			   source_path(file->lines->object, name) ?: name);
	for (const struct line *line = file->lines; line < end; line += function.count) {
		function = span_from(line, end, true);
		print_function_lcov(&function, !g_hash_table_add(named, (void *)line->source.function));
	}
	for (const struct line *line = file->lines; line < end; line++)
		print_line_lcov(line);
	printf("BRF:%u\nBRH:%u\nLF:%u\nLH:%u\nend_of_record\n", 2 * file->count,
	       file->shared + file->ran, file->count, file->ran);
}

void print_coverage(const GPtrArray *listings, struct symbolizer *symbolizer,
		    enum coverage_format format)
{
	static void (* const printers[])(const struct span *) = {
		[COVERAGE_TEXT] = print_function_text,
		[COVERAGE_JSON] = print_function_json,
		[COVERAGE_LCOV] = print_file_lcov,
	};
	g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(struct line));
	struct span span;

	for (unsigned int i = 0; i < listings->len; i++) {
		struct listing *listing = listings->pdata[i];

		/* If nothing ran, a coverage listing has only images. */
		if (listing->sites->len || (format == COVERAGE_LCOV && !listing->events->len)) {
			symbolize_sites(symbolizer, listing);
			add_sites(lines, listing);
		}
	}
	if (!lines->len && format == COVERAGE_LCOV)
		complain("no watched line is known; give a copy of ksan's coverage file with -r, and its modules with -m");

	fold_lines(lines);
	for (unsigned int i = 0; i < lines->len; i += span.count) {
		const struct line *all = (const struct line *)lines->data;

		span = span_from(all + i, all + lines->len, format != COVERAGE_LCOV);
		printers[format](&span);
	}
}
