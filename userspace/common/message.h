/* SPDX-License-Identifier: GPL-2.0 */
/* Prints output and messages that are safe for a terminal, and gives the exit status. */
#ifndef KSAN_MESSAGE_H
#define KSAN_MESSAGE_H

#include <stdbool.h>
#include <stdint.h>

#include <glib.h>

#define EXIT_USAGE 2
#define EXIT_REPORTS 66

/**
 * plural() - choose the ending of a noun
 * @count: how many there are
 *
 * Return: "" or "s".
 */
static inline const char *plural(uint64_t count)
{
	return count == 1 ? "" : "s";
}

/**
 * printable() - escape all that could act on a terminal
 * @text: any bytes
 *
 * Return: the escaped copy, for g_free().
 */
char *printable(const char *text);

/**
 * put_line() - write an escaped line to standard output
 * @line: the text, without a newline
 *
 * Use this for every line that has a name from a file.
 */
void put_line(const char *line);

/**
 * put_linef() - format a line for put_line()
 * @format: as for printf()
 * @...: its arguments
 */
void put_linef(const char *format, ...) G_GNUC_PRINTF(1, 2);

/**
 * inform() - write an escaped message to standard error
 * @format: as for printf(), without the tool's name or a newline
 * @...: its arguments
 */
void inform(const char *format, ...) G_GNUC_PRINTF(1, 2);

/**
 * complain() - write a message as inform() does, and make the exit status a failure
 * @format: as for inform()
 * @...: its arguments
 */
void complain(const char *format, ...) G_GNUC_PRINTF(1, 2);

/**
 * finish_output() - flush standard output
 *
 * Return: EXIT_FAILURE if that fails or complain() was called, else EXIT_SUCCESS.
 */
int finish_output(void);

#endif
