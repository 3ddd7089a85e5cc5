// SPDX-License-Identifier: GPL-2.0
/* Translates a table of options for getopt_long(), and stores what that finds. */

#include <getopt.h>
#include <limits.h>

#include "cmdline.h"
#include "message.h"

static bool has_argument(const struct cmdline_option *option)
{
	return option->text || option->list || option->take;
}

/* Each option needs its own code, or getopt_long() would accept an ambiguous abbreviation. */
static int code_of(const struct cmdline_option *table, const struct cmdline_option *option)
{
	return option->letter ?: UCHAR_MAX + 1 + (int)(option - table);
}

static const struct cmdline_option *find_option(const struct cmdline_option *table, int code)
{
	for (const struct cmdline_option *option = table; option->name; option++) {
		if (code_of(table, option) == code)
			return option;
	}
	return NULL;
}

static bool apply(const struct cmdline_option *option, char *argument)
{
	if (option->choice) {
		if (option->conflict && *option->choice && *option->choice != option->value) {
			inform("%s", option->conflict);
			return false;
		}
		*option->choice = option->value;
	}
	if (option->flag)
		*option->flag = true;
	if (option->text)
		*option->text = argument;
	if (option->list)
		g_ptr_array_add(option->list, argument);
	return !option->take || option->take(argument);
}

char **cmdline_parse(const struct cmdline_option *table, int argc, char **argv)
{
	g_autoptr(GArray) names = g_array_new(TRUE, TRUE, sizeof(struct option));
	g_autoptr(GString) letters = g_string_new(NULL);
	int code;

	for (const struct cmdline_option *option = table; option->name; option++) {
		struct option name = {
			.name = option->name,
			.has_arg = has_argument(option) ? required_argument : no_argument,
			.val = code_of(table, option),
		};

		g_array_append_val(names, name);
		if (option->letter)
			g_string_append_printf(letters, "%c%s", option->letter,
					       has_argument(option) ? ":" : "");
	}
	while ((code = getopt_long(argc, argv, letters->str, (void *)names->data, NULL)) != -1) {
		const struct cmdline_option *option = find_option(table, code);

		/* getopt_long() has printed the message for an option that is not in the table. */
		if (!option || !apply(option, optarg))
			return NULL;
	}
	return argv + optind;
}
