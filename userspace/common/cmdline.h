/* SPDX-License-Identifier: GPL-2.0 */
/* Parses a tool's command line from a table of its options. */
#ifndef KSAN_CMDLINE_H
#define KSAN_CMDLINE_H

#include <stdbool.h>

#include <glib.h>

/**
 * struct cmdline_option - one option, and where its value is stored
 * @name: the long name, without dashes; NULL ends the table
 * @letter: the short name, or 0
 * @value: for @choice; never 0, which means that nothing has been chosen
 * @flag: is set to true
 * @text: is set to the argument; the last use of the option wins
 * @list: has the argument appended
 * @take: is called with the argument; it prints why it refuses one and returns false
 * @choice: is set to @value; options that are alternatives share it
 * @conflict: the error for a second, different choice; if NULL, the last choice wins
 *
 * Every member that is set takes effect. The option needs an argument if it has
 * @text, @list or @take. Arguments are not copied.
 */
struct cmdline_option {
	const char *name;
	char letter;
	int value;
	bool *flag;
	const char **text;
	GPtrArray *list;
	bool (*take)(const char *argument);
	int *choice;
	const char *conflict;
};

/**
 * cmdline_parse() - apply the options of a command line, from left to right
 * @table: the tool's options
 * @argc: as main() got it
 * @argv: as main() got it; the operands are moved to its end
 *
 * The syntax is that of getopt_long(). Call this once in a process.
 *
 * Return: the operands, which end with NULL; or NULL, after a message about the
 * first wrong option.
 */
char **cmdline_parse(const struct cmdline_option *table, int argc, char **argv);

#endif
