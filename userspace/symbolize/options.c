// SPDX-License-Identifier: GPL-2.0
/* ksan-symbolize's command line. */

#include <stdio.h>

#include "cmdline.h"
#include "message.h"
#include "options.h"
#include "terminal.h"

static const char help[] =
	"Usage: ksan-symbolize [vmlinux] [-m DIR]... [-r FILE]... [OPTION]...\n"
	"       ksan-symbolize SAVED-REPORTS [-m DIR]... [OPTION]...\n"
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
	"  --write-sarif FILE   write SARIF to FILE as well, whatever is printed\n"
	"  --lcov               print coverage, for genhtml\n"
	"  --raw                print the one FILE again, with its frames' symbols added\n"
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

static bool take_colour(const char *when)
{
	if (choose_colour(when))
		return true;
	inform("--color %s: give auto, always or never", when);
	return false;
}

/* Returns the operands, or NULL for a wrong option. */
static char **read_options(struct options *options, int argc, char **argv)
{
	static const char one_format[] = "give only one of --json, --sarif, --lcov and --raw";
	int format = FORMAT_TEXT;
	const struct cmdline_option table[] = {
		{ "modules", 'm', .list = options->module_paths },
		{ "reports", 'r', .list = options->report_files },
		{ "suppressions", .list = options->suppression_files },
		{ "baseline", .list = options->baseline_files, .flag = &options->exit_code },
		{ "kallsyms", .text = &options->kallsyms },
		{ "color", .take = take_colour },
		{ "exit-code", .flag = &options->exit_code },
		{ "follow", 'f', .flag = &options->follow },
		{ "json", .choice = &format, .value = FORMAT_JSON, .conflict = one_format },
		{ "sarif", .choice = &format, .value = FORMAT_SARIF, .conflict = one_format },
		{ "write-sarif", .text = &options->sarif_file },
		{ "lcov", .choice = &format, .value = FORMAT_LCOV, .conflict = one_format },
		{ "raw", .choice = &format, .value = FORMAT_RAW, .conflict = one_format },
		{ "no-pager", 'P', .flag = &options->no_pager },
		{ "help", 'h', .flag = &options->help },
		{}
	};
	char **operands = cmdline_parse(table, argc, argv);

	options->format = format;
	return operands;
}

static bool is_raw_file(const char *path)
{
	static const char header[] = "ksan-reports ";
	FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "re") : NULL;
	char start[sizeof(header)];
	bool raw;

	if (!file)
		return false;
	raw = fgets(start, sizeof(start), file) && g_str_equal(start, header);
	fclose(file);
	return raw;
}

/* --raw reads its input twice, so a pipe will not do. */
static bool is_one_file(const GPtrArray *paths)
{
	return paths->len == 1 && g_file_test(paths->pdata[0], G_FILE_TEST_IS_REGULAR);
}

bool options_parse(struct options *options, int argc, char **argv)
{
	char **operands;

	*options = (struct options){
		.module_paths = g_ptr_array_new(),
		.report_files = g_ptr_array_new(),
		.suppression_files = g_ptr_array_new(),
		.baseline_files = g_ptr_array_new(),
	};
	choose_colour("auto");
	operands = read_options(options, argc, argv);
	if (!operands)
		return false;
	g_ptr_array_add(options->module_paths, NULL);
	if (operands[0] && !options->report_files->len && is_raw_file(operands[0]))
		g_ptr_array_add(options->report_files, operands[0]);
	else
		options->vmlinux = operands[0];
	options->no_pager |= options->follow;

	if (operands[0] && operands[1])
		inform("%s: only one vmlinux can be given; modules need -m, and reports -r",
		       operands[1]);
	else if (options->follow && (options->format > FORMAT_JSON || options->sarif_file))
		inform("--follow prints text or JSON; SARIF and lcov need the whole input");
	else if (options->format == FORMAT_RAW && !is_one_file(options->report_files))
		inform("--raw takes one saved file; give it with -r");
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
