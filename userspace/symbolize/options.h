/* SPDX-License-Identifier: GPL-2.0 */
/* The command line of ksan-symbolize. */
#ifndef KSAN_OPTIONS_H
#define KSAN_OPTIONS_H

#include <stdbool.h>

#include <glib.h>

#define DEBUGFS "/sys/kernel/debug"
#define LIVE_FILES DEBUGFS "/ksan/"

enum format {
	FORMAT_TEXT,
	FORMAT_JSON,
	FORMAT_SARIF,
	FORMAT_LCOV,
	FORMAT_RAW,
};

struct options {
	const char *vmlinux;
	const char *kallsyms;
	const char *sarif_file;
	GPtrArray *module_paths;	/* ends with NULL */
	GPtrArray *report_files;
	GPtrArray *suppression_files;
	GPtrArray *baseline_files;
	enum format format;
	bool exit_code;
	bool follow;
	bool no_pager;
	bool help;
};

/* Returns false for a wrong command line. Either way @options must be cleared. */
bool options_parse(struct options *options, int argc, char **argv);
void options_clear(struct options *options);
void print_help(void);

#endif
