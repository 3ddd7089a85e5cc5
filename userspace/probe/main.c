// SPDX-License-Identifier: GPL-2.0
/* ksan-probe: load the image, survey its code, pick the sites, send the list. */

#include <stdio.h>
#include <stdlib.h>

#include "cmdline.h"
#include "depends.h"
#include "load.h"
#include "message.h"
#include "pick.h"
#include "running.h"
#include "saved.h"
#include "survey.h"
#include "tables.h"

static const char help[] =
	"Usage: ksan-probe [--source DIR] [-o FILE] vmlinux|MODULE.ko PATTERN...\n"
	"       ksan-probe --load FILE\n"
	"       ksan-probe --stop\n"
	"\n"
	"Have ksan watch running code that was not rebuilt. A PATTERN is a glob on a\n"
	"function's name, such as 'inode_*', or on a source path, such as 'fs/*'.\n"
	"\n"
	"      --source DIR   the kernel's source, for the annotations that DWARF lacks\n"
	"  -o, --output FILE  save the list of sites, and leave the running kernel alone\n"
	"      --load FILE    send a saved list to ksan\n"
	"      --stop         stop watching every image\n"
	"  -h, --help         print this\n"
	"\n"
	"KSAN_PATH lists more directories with debug files, separated by colons.\n"
	"\n"
	"Exit status: 0 if it was done; 1 otherwise; 2 for a wrong command line.\n";

struct options {
	const char *source;
	const char *output;
	const char *load;
	bool stop;
	bool help;
	char **operands;	/* the image, then the patterns */
};

static bool check_options(const struct options *options)
{
	bool picks = options->source || options->output || *options->operands;

	if (picks + !!options->load + options->stop > 1)
		inform("--load and --stop each take no other option or argument");
	else if (!options->load && !options->stop && g_strv_length(options->operands) < 2)
		inform("give a vmlinux or a module, and at least one pattern; '*' matches all");
	else if (options->source && !g_file_test(options->source, G_FILE_TEST_IS_DIR))
		inform("%s: no such directory; --source takes the top of the kernel's source",
		       options->source);
	else
		return true;
	return false;
}

static bool parse_options(struct options *options, int argc, char **argv)
{
	const struct cmdline_option table[] = {
		{ "source", .text = &options->source },
		{ "output", 'o', .text = &options->output },
		{ "load", .text = &options->load },
		{ "stop", .flag = &options->stop },
		{ "help", 'h', .flag = &options->help },
		{}
	};

	options->operands = cmdline_parse(table, argc, argv);
	return options->operands && (options->help || check_options(options));
}

static GByteArray *make_list(const struct binary *binary, const struct options *options)
{
	struct patterns *patterns = patterns_new(options->operands + 1);
	struct map *map = map_new(binary, patterns);
	GByteArray *list = NULL;

	if (survey(map, patterns, options->source) &&
	    patterns_all_matched(patterns, binary->path) && tables_read(map)) {
		struct choice choice;

		depends_read(map, options->source);
		pick(map, &choice);
		choice_print(&choice, binary->module ?: "vmlinux");
		fflush(stdout);
		if (choice.sites->len)
			list = list_encode(binary, &choice);
		else
			complain("%s: nothing that the patterns match can be probed; give wider ones",
				 binary->path);
		choice_clear(&choice);
	}
	map_free(map);
	patterns_free(patterns);
	return list;
}

static void watch_image(const struct options *options)
{
	g_autoptr(GByteArray) list = NULL;
	struct binary *binary = binary_open(options->operands[0]);

	if (!binary)
		return;
	if (!g_strcmp0(binary->module, "ksan"))
		complain("%s: ksan cannot probe itself; give another module", binary->path);
	else if ((options->output || running_check(binary->path, binary->module, binary->build_id)) &&
		 binary_load(binary))
		list = make_list(binary, options);
	if (list && options->output)
		list_save(list, options->output);
	else if (list)
		running_send(binary->path, list);
	binary_free(binary);
}

static void load(const char *path)
{
	g_autoptr(GByteArray) list = list_read(path);

	if (list)
		running_send(path, list);
}

int main(int argc, char **argv)
{
	struct options options = {};

	g_set_prgname("ksan-probe");
	if (!parse_options(&options, argc, argv)) {
		inform("see ksan-probe --help");
		return EXIT_USAGE;
	}
	if (options.help)
		fputs(help, stdout);
	else if (options.stop)
		running_stop();
	else if (options.load)
		load(options.load);
	else
		watch_image(&options);
	return finish_output();
}
