/* SPDX-License-Identifier: GPL-2.0 */
#ifndef KSAN_MESSAGE_H
#define KSAN_MESSAGE_H

#include <stdbool.h>
#include <stdint.h>

#include <glib.h>

#define EXIT_USAGE 2
#define EXIT_REPORTS 66

static inline const char *plural(uint64_t count)
{
	return count == 1 ? "" : "s";
}

/* Returns a copy of @text in which nothing can act on a terminal. */
char *printable(const char *text);

/* Writes @line to standard output. For any line with a name from a file. */
void put_line(const char *line);
void put_linef(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Both write one line to standard error; a complaint also fails the run. */
void inform(const char *format, ...) G_GNUC_PRINTF(1, 2);
void complain(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Flushes standard output. Returns the exit status: a failure after any complaint. */
int finish_output(void);

#endif
