// SPDX-License-Identifier: GPL-2.0
/* ksan-symbolize: parse, locate images, symbolize, merge, rank, filter, print. */

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "annotate.h"
#include "baseline.h"
#include "coverage.h"
#include "earlier.h"
#include "message.h"
#include "options.h"
#include "print.h"
#include "suppress.h"
#include "terminal.h"

#define STANDARD_INPUT "<stdin>"

struct run {
	const struct options *options;
	struct locator *locator;
	struct symbolizer *symbolizer;
	GPtrArray *suppressions;
	GHashTable *baseline;
	GHashTable *seen;	/* ids */
	GPtrArray *shown;	/* struct report */
	unsigned int sessions_checked;
	struct left_out left_out;
};

static const char *next_step(const char *path, int error)
{
	if (!g_str_has_prefix(path, LIVE_FILES))
		return "-r takes a saved copy of " LIVE_FILES "reports";
	if (error == EACCES || error == EPERM)
		return "only root can read it: use sudo, or give a saved copy with -r";
	return "load ksan.ko and mount debugfs on " DEBUGFS ", or give a saved copy with -r";
}

static bool read_file(struct input *input, const char *path)
{
	FILE *file;

	if (g_str_equal(path, "-")) {
		input_parse(input, stdin, STANDARD_INPUT);
		return true;
	}
	file = fopen(path, "re");
	if (!file) {
		int error = errno;

		complain("%s: %s; %s", path, g_strerror(error), next_step(path, error));
		return false;
	}
	input_parse(input, file, path);
	fclose(file);
	return true;
}

static const char *default_input(const struct options *options)
{
	const char *live = options->format == FORMAT_LCOV ? LIVE_FILES "coverage" :
			   options->follow ? LIVE_FILES "reports_pipe" : LIVE_FILES "reports";
	struct stat status;

	if (fstat(STDIN_FILENO, &status) ||
	    !(S_ISFIFO(status.st_mode) || S_ISREG(status.st_mode) || S_ISSOCK(status.st_mode)))
		return live;

	/* ssh and cron supply an empty pipe when there is no input, so use the live file then. */
	if (ungetc(getchar(), stdin) == EOF && !access(live, F_OK))
		return live;
	return "-";
}

static void print_problems(struct run *run, struct input *input)
{
	for (unsigned int i = 0; i < input->problems->len; i++)
		complain("%s", (char *)input->problems->pdata[i]);
	for (unsigned int i = 0; i < input->comments->len; i++)
		inform("%s", (char *)input->comments->pdata[i]);
	run->left_out.unread |= input->problems->len;
	g_ptr_array_set_size(input->problems, 0);
	g_ptr_array_set_size(input->comments, 0);
}

static void read_input(struct run *run, struct input *input)
{
	const GPtrArray *files = run->options->report_files;

	if (!files->len)
		run->left_out.unread |= !read_file(input, default_input(run->options));
	for (unsigned int i = 0; i < files->len; i++)
		run->left_out.unread |= !read_file(input, files->pdata[i]);
	print_problems(run, input);
	run->left_out.lost = input_lost(input);
	if (run->left_out.lost)
		inform("reports lost to a full buffer: %" PRIu64 "; save and truncate " LIVE_FILES "reports to make room",
		       run->left_out.lost);
}

/* A symbol list has no build ID, so with several kernels it could be used for the wrong one. */
static const char *usable_kallsyms(const char *path, const GPtrArray *sessions)
{
	for (unsigned int i = 1; path && i < sessions->len; i++) {
		const struct session *first = sessions->pdata[0], *other = sessions->pdata[i];

		if (first->build_id != other->build_id || first->release != other->release) {
			complain("%s: refused: the reports are from several kernels; symbolize each kernel's alone",
				 path);
			return NULL;
		}
	}
	return path;
}

/* Analyses the reports read so far, and moves those that pass the filters to run->shown. */
static void filter_reports(struct run *run, struct input *input)
{
	if (!run->symbolizer)
		run->symbolizer = symbolizer_new(run->locator, usable_kallsyms(run->options->kallsyms,
									       input->sessions));
	while (run->sessions_checked < input->sessions->len)
		locator_check_vmlinux(run->locator, input->sessions->pdata[run->sessions_checked++]);
	analyse_reports(input, run->symbolizer);
	if (!run->baseline)
		run->baseline = baseline_read(run->options->baseline_files, run->symbolizer);

	for (unsigned int i = 0; i < input->reports->len; i++) {
		struct report *report = input->reports->pdata[i];

		if (!g_hash_table_add(run->seen, g_strdup(report->id)))
			continue;
		if (suppressions_match(run->suppressions, report))
			run->left_out.suppressed++;
		else if (baseline_has(run->baseline, report))
			run->left_out.known++;
		else
			g_ptr_array_add(run->shown, g_steal_pointer(&input->reports->pdata[i]));
	}
	g_ptr_array_set_size(input->reports, 0);
}

static void print_at_once(struct input *input, void *data)
{
	struct run *run = data;
	unsigned int printed = run->shown->len;

	print_problems(run, input);
	filter_reports(run, input);
	if (run->shown->len > printed)
		(run->options->format == FORMAT_JSON ? print_json : print_text)(run->shown->pdata[printed]);
	fflush(stdout);
}

static void print_listings(GPtrArray *listings, struct symbolizer *symbolizer, bool json)
{
	uint64_t missing = listings_resolve(listings);

	if (missing)
		complain("%" PRIu64 " events are in no table; give trace_table too, saved after trace_events",
			 missing);
	for (unsigned int i = 0; i < listings->len; i++) {
		symbolize_listing(symbolizer, listings->pdata[i]);
		(json ? print_listing_json : print_listing_text)(listings->pdata[i]);
	}
	print_coverage(listings, symbolizer, json ? COVERAGE_JSON : COVERAGE_TEXT);
}

static void print_all(const struct run *run, const struct input *input)
{
	const bool printed = run->options->follow;

	switch (run->options->format) {
	case FORMAT_TEXT:
		if (!printed)
			print_groups(run->shown);
		print_listings(input->listings, run->symbolizer, false);

		/*
		 * Print no summary unless a file of reports was read: "no reports" would
		 * mislead.
		 */
		if (input->sessions->len > input->listings->len)
			print_summary(run->shown, &run->left_out);
		break;
	case FORMAT_JSON:
		for (unsigned int i = 0; !printed && i < run->shown->len; i++)
			print_json(run->shown->pdata[i]);
		print_listings(input->listings, run->symbolizer, true);
		break;
	case FORMAT_SARIF:
		write_sarif(stdout, run->shown, !run->left_out.unread);
		break;
	case FORMAT_LCOV:
		print_coverage(input->listings, run->symbolizer, COVERAGE_LCOV);
		break;
	case FORMAT_RAW:
		/* See annotate_file(). */
		break;
	}
}

static void save_sarif(const struct run *run, const char *path)
{
	FILE *file = fopen(path, "we");
	bool written = false;

	if (file) {
		write_sarif(file, run->shown, !run->left_out.unread);
		written = !ferror(file);
		written &= !fclose(file);
	}
	if (!written)
		complain("%s: cannot be written: %s; give --write-sarif another file", path,
			 g_strerror(errno));
}

/* Returns whether any report was shown. */
static bool symbolize_all(const struct options *options)
{
	struct run run = {
		.options = options,
		.locator = locator_new(options->vmlinux, (char **)options->module_paths->pdata),
		.suppressions = suppressions_read(options->suppression_files),
		.seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
		.shown = g_ptr_array_new_with_free_func(report_free),
	};
	struct input *input = input_new();
	bool any;

	input->on_report = options->follow ? print_at_once : NULL;
	input->data = &run;
	read_input(&run, input);
	filter_reports(&run, input);
	suppressions_print_counts(run.suppressions);
	/* Write the file first, because printing ends the process if the reader has gone. */
	if (options->sarif_file)
		save_sarif(&run, options->sarif_file);
	if (!options->no_pager)
		start_pager();
	print_all(&run, input);
	any = run.shown->len;

	g_ptr_array_unref(run.shown);
	g_hash_table_unref(run.seen);
	g_hash_table_unref(run.baseline);
	g_ptr_array_unref(run.suppressions);
	input_free(input);
	symbolizer_free(run.symbolizer);
	locator_free(run.locator);
	return any;
}

static void annotate_file(const struct options *options)
{
	struct locator *locator = locator_new(options->vmlinux, (char **)options->module_paths->pdata);
	struct run run = { .options = options };
	struct input *input = input_new();
	struct symbolizer *symbolizer;

	read_input(&run, input);
	symbolizer = symbolizer_new(locator, usable_kallsyms(options->kallsyms, input->sessions));
	print_annotated(options->report_files->pdata[0], input, symbolizer);

	input_free(input);
	symbolizer_free(symbolizer);
	locator_free(locator);
}

int main(int argc, char **argv)
{
	struct options options;
	int status = EXIT_USAGE;

	g_set_prgname("ksan-symbolize");
	if (!options_parse(&options, argc, argv)) {
		inform("see ksan-symbolize --help");
	} else if (options.help) {
		print_help();
		status = finish_output();
	} else if (options.format == FORMAT_RAW) {
		annotate_file(&options);
		status = finish_output();
	} else {
		bool any = symbolize_all(&options);

		status = finish_output() ?: any && options.exit_code ? EXIT_REPORTS : EXIT_SUCCESS;
		finish_pager();
	}
	options_clear(&options);
	return status;
}
