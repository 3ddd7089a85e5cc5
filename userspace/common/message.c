// SPDX-License-Identifier: GPL-2.0
/* Lines for the user, made safe for a terminal. */

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "message.h"

static bool failed;

char *printable(const char *text)
{
	GString *copy = g_string_new(NULL);

	while (*text) {
		gunichar c = g_utf8_get_char_validated(text, -1);

		if (g_unichar_validate(c) && g_unichar_isprint(c) &&
		    (c == ' ' || !g_unichar_isspace(c))) {
			g_string_append_unichar(copy, c);
			text = g_utf8_next_char(text);
		} else {
			g_string_append_printf(copy, "\\x%02x", (unsigned char)*text++);
		}
	}
	return g_string_free(copy, FALSE);
}

void put_line(const char *line)
{
	char *safe = printable(line);

	puts(safe);
	g_free(safe);
}

static void say(const char *format, va_list args)
{
	char *text = g_strdup_vprintf(format, args);
	char *safe = printable(text);

	fprintf(stderr, "%s: %s\n", g_get_prgname(), safe);
	g_free(safe);
	g_free(text);
}

void inform(const char *format, ...)
{
	va_list args;

	va_start(args, format);
	say(format, args);
	va_end(args);
}

void complain(const char *format, ...)
{
	va_list args;

	va_start(args, format);
	say(format, args);
	va_end(args);
	failed = true;
}

int finish_output(void)
{
	if (fflush(stdout) || ferror(stdout))
		complain("cannot write to standard output: %s", g_strerror(errno));
	return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}

void put_linef(const char *format, ...)
{
	g_autofree char *line = NULL;
	va_list args;

	va_start(args, format);
	line = g_strdup_vprintf(format, args);
	va_end(args);
	put_line(line);
}
