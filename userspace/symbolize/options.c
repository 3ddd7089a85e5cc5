// SPDX-License-Identifier: GPL-2.0
/* ksan-symbolize's command line. */

#include <getopt.h>
#include <stdio.h>

#include "message.h"
#include "options.h"
#include "terminal.h"

static const char help[] =
	"Usage: ksan-symbolize [vmlinux] [-m DIR]... [-r FILE]... [OPTION]...\n"
	"\n"
	"Print ksan's reports with functions, files and lines, the worst first.\n"
	"\n"
	"  vmlinux              the kernel's debug image; by default it is searched for\n"
	"  -m, --modules DIR    look for modules under DIR too; a file will do\n"
	"  -r, --reports FILE   read a saved copy of one of ksan's files, or a kernel log\n"
	"  -f, --follow         print each new report as it is made\n"
	"  --kallsyms FILE      name kernel frames from a saved /proc/kallsyms or a\n"
	"                       System.map where there is no vmlinux\n"
	"  --suppressions FILE  leave out the reports that its rules match\n"
	"  --baseline FILE      leave out those of an earlier run, raw or JSON; this\n"
	"                       implies --exit-code\n"
	"  --exit-code          exit 66 if any report is printed\n"
	"  --json               print one JSON object a line, one line a report\n"
	"  --sarif              print SARIF 2.1.0\n"
	"  --lcov               print coverage, for genhtml\n"
	"  --color WHEN         auto, always or never\n"
	"  -P, --no-pager       do not use $KSAN_PAGER, $PAGER or less\n"
	"  -h, --help           print this\n"
	"\n"
	"Without -r, reports come from standard input if that is a pipe or a file, else\n"
	"from " LIVE_FILES ". KSAN_PATH lists more directories to search,\n"
	"separated by colons, and KSAN_SOURCE is the kernel's source.\n"
	"\n"
	"Exit status: 0 if all input was read and no file was refused, whether or not\n"
	"there were reports; 1 otherwise; 2 for a wrong command line.\n";

void print_help(void)
{
	fputs(help, stdout);
}

static bool set_format(struct options *options, enum format format)
{
	if (options->format != FORMAT_TEXT && options->format != format) {
		inform("give only one of --json, --sarif and --lcov");
		return false;
	}
	options->format = format;
	return true;
}

static bool take_option(struct options *options, int option)
{
	switch (option) {
	case 'm':
		g_ptr_array_add(options->module_paths, optarg);
		return true;
	case 'r':
		g_ptr_array_add(options->report_files, optarg);
		return true;
	case 's':
		g_ptr_array_add(options->suppression_files, optarg);
		return true;
	case 'b':
		g_ptr_array_add(options->baseline_files, optarg);
		G_GNUC_FALLTHROUGH;
	case 'e':
		options->exit_code = true;
		return true;
	case 'j':
		return set_format(options, FORMAT_JSON);
	case 'S':
		return set_format(options, FORMAT_SARIF);
	case 'L':
		return set_format(options, FORMAT_LCOV);
	case 'c':
		if (choose_colour(optarg))
			return true;
		inform("--color %s: give auto, always or never", optarg);
		return false;
	case 'k':
		options->kallsyms = optarg;
		return true;
	case 'f':
		options->follow = true;
		G_GNUC_FALLTHROUGH;
	case 'P':
		options->no_pager = true;
		return true;
	case 'h':
		options->help = true;
		return true;
	default:
		return false;
	}
}

bool options_parse(struct options *options, int argc, char **argv)
{
	static const struct option names[] = {
		{ "modules", required_argument, NULL, 'm' },
		{ "reports", required_argument, NULL, 'r' },
		{ "suppressions", required_argument, NULL, 's' },
		{ "baseline", required_argument, NULL, 'b' },
		{ "kallsyms", required_argument, NULL, 'k' },
		{ "color", required_argument, NULL, 'c' },
		{ "exit-code", no_argument, NULL, 'e' },
		{ "follow", no_argument, NULL, 'f' },
		{ "json", no_argument, NULL, 'j' },
		{ "sarif", no_argument, NULL, 'S' },
		{ "lcov", no_argument, NULL, 'L' },
		{ "no-pager", no_argument, NULL, 'P' },
		{ "help", no_argument, NULL, 'h' },
		{}
	};
	int option;

	*options = (struct options){
		.module_paths = g_ptr_array_new(),
		.report_files = g_ptr_array_new(),
		.suppression_files = g_ptr_array_new(),
		.baseline_files = g_ptr_array_new(),
	};
	choose_colour("auto");
	while ((option = getopt_long(argc, argv, "m:r:fPh", names, NULL)) != -1) {
		if (!take_option(options, option))
			return false;
	}
	g_ptr_array_add(options->module_paths, NULL);
	options->vmlinux = argv[optind];

	if (argc - optind > 1)
		inform("%s: only one vmlinux can be given; modules need -m, and reports -r",
		       argv[optind + 1]);
	else if (options->follow && options->format > FORMAT_JSON)
		inform("--follow prints text or JSON; SARIF and lcov need the whole input");
	else
		return true;
	return false;
}

void options_clear(struct options *options)
{
	g_ptr_array_unref(options->module_paths);
	g_ptr_array_unref(options->report_files);
	g_ptr_array_unref(options->suppression_files);
	g_ptr_array_unref(options->baseline_files);
}
