// SPDX-License-Identifier: GPL-2.0
/* ksan-symbolize: parse, locate images, symbolize, merge, print. */

#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "location.h"
#include "merge.h"
#include "message.h"
#include "parse.h"
#include "print.h"
#include "symbolize.h"

#define DEBUGFS "/sys/kernel/debug"
#define LIVE_REPORTS DEBUGFS "/ksan/reports"
#define STANDARD_INPUT "<stdin>"

static const char help[] =
	"Usage: ksan-symbolize [vmlinux] [-m DIR]... [-r FILE]... [--json] [--kallsyms FILE]\n"
	"\n"
	"Print ksan's reports with functions, files and lines.\n"
	"\n"
	"  vmlinux             the kernel's debug image; by default it is searched for\n"
	"  -m, --modules DIR   look for modules under DIR too; a file will do\n"
	"  -r, --reports FILE  read a saved copy of the reports, or a kernel log\n"
	"      --json          print one JSON object a line, one line a report\n"
	"      --kallsyms FILE name kernel frames from a saved /proc/kallsyms or a\n"
	"                      System.map where there is no vmlinux\n"
	"  -h, --help          print this\n"
	"\n"
	"Without -r, reports come from standard input if that is a pipe or a file, else\n"
	"from " LIVE_REPORTS ". KSAN_PATH lists more directories to\n"
	"search, separated by colons.\n"
	"\n"
	"Exit status: 0 if all input was read and no file was refused, whether or not\n"
	"there were reports; 1 otherwise; 2 for a wrong command line.\n";

struct options {
	const char *vmlinux;
	const char *kallsyms;
	GPtrArray *module_paths;	/* ends with NULL */
	GPtrArray *report_files;
	bool json;
	bool help;
};

static bool parse_options(struct options *options, int argc, char **argv)
{
	static const struct option names[] = {
		{ "modules", required_argument, NULL, 'm' },
		{ "reports", required_argument, NULL, 'r' },
		{ "json", no_argument, NULL, 'j' },
		{ "kallsyms", required_argument, NULL, 'k' },
		{ "help", no_argument, NULL, 'h' },
		{}
	};
	int option;

	while ((option = getopt_long(argc, argv, "m:r:h", names, NULL)) != -1) {
		switch (option) {
		case 'm':
			g_ptr_array_add(options->module_paths, optarg);
			break;
		case 'r':
			g_ptr_array_add(options->report_files, optarg);
			break;
		case 'j':
			options->json = true;
			break;
		case 'k':
			options->kallsyms = optarg;
			break;
		case 'h':
			options->help = true;
			break;
		default:
			return false;
		}
	}
	g_ptr_array_add(options->module_paths, NULL);
	if (argc - optind > 1) {
		inform("%s: only one vmlinux can be given; modules need -m, and reports -r",
		       argv[optind + 1]);
		return false;
	}
	options->vmlinux = argv[optind];
	return true;
}

static const char *next_step(const char *path, int error)
{
	if (!g_str_equal(path, LIVE_REPORTS))
		return "-r takes a saved copy of " LIVE_REPORTS;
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

static const char *default_input(void)
{
	struct stat status;

	if (fstat(STDIN_FILENO, &status) ||
	    !(S_ISFIFO(status.st_mode) || S_ISREG(status.st_mode) || S_ISSOCK(status.st_mode)))
		return LIVE_REPORTS;

	/* ssh and cron give a pipe to a command that was given no input. */
	if (ungetc(getchar(), stdin) == EOF && !access(LIVE_REPORTS, F_OK))
		return LIVE_REPORTS;
	return "-";
}

/* Returns whether all of it was read whole. */
static bool read_input(struct input *input, const GPtrArray *files)
{
	bool opened = files->len || read_file(input, default_input());

	for (unsigned int i = 0; i < files->len; i++)
		opened &= read_file(input, files->pdata[i]);
	for (unsigned int i = 0; i < input->problems->len; i++)
		complain("%s", (char *)input->problems->pdata[i]);
	for (unsigned int i = 0; i < input->comments->len; i++)
		inform("%s", (char *)input->comments->pdata[i]);
	if (input_lost(input))
		inform("reports lost to a full buffer: %" PRIu64 "; save and truncate " LIVE_REPORTS " to make room",
		       input_lost(input));
	return opened && !input->problems->len;
}

/* A list carries no build ID, so among several kernels it could land on the wrong one. */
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
}

static void run(const struct options *options)
{
	struct locator *locator = locator_new(options->vmlinux,
					      (char **)options->module_paths->pdata);
	struct input *input = input_new();
	bool whole = read_input(input, options->report_files);
	struct symbolizer *symbolizer;

	symbolizer = symbolizer_new(locator, usable_kallsyms(options->kallsyms, input->sessions));
	for (unsigned int i = 0; i < input->sessions->len; i++)
		locator_check_vmlinux(locator, input->sessions->pdata[i]);
	for (unsigned int i = 0; i < input->reports->len; i++)
		symbolize_report(symbolizer, input->reports->pdata[i]);
	merge_reports(input);

	for (unsigned int i = 0; i < input->reports->len; i++) {
		locate_data(input->reports->pdata[i]);
		(options->json ? print_json : print_text)(input->reports->pdata[i]);
	}
	print_listings(input->listings, symbolizer, options->json);

	/* "No reports" would be good news, and nothing was read to support it. */
	if (!options->json && input->sessions->len > input->listings->len)
		print_summary(input->reports, input_lost(input), !whole);

	input_free(input);
	symbolizer_free(symbolizer);
	locator_free(locator);
}

int main(int argc, char **argv)
{
	struct options options = {
		.module_paths = g_ptr_array_new(),
		.report_files = g_ptr_array_new(),
	};
	bool understood;

	g_set_prgname("ksan-symbolize");
	understood = parse_options(&options, argc, argv);
	if (!understood)
		inform("see ksan-symbolize --help");
	else if (options.help)
		fputs(help, stdout);
	else
		run(&options);

	g_ptr_array_unref(options.module_paths);
	g_ptr_array_unref(options.report_files);
	if (!understood)
		return EXIT_USAGE;
	return finish_output();
}
