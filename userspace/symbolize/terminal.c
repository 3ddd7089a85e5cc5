// SPDX-License-Identifier: GPL-2.0
/* Colour and paging, by git's conventions. */

#include <errno.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "message.h"
#include "terminal.h"

static bool coloured;
static GPid pager;

bool choose_colour(const char *when)
{
	if (!g_str_equal(when, "auto")) {
		coloured = g_str_equal(when, "always");
		return coloured || g_str_equal(when, "never");
	}
	coloured = isatty(STDOUT_FILENO) && !*(g_getenv("NO_COLOR") ?: "") &&
		   !g_str_equal(g_getenv("TERM") ?: "dumb", "dumb");
	return true;
}

void put_styled(enum style style, const char *line)
{
	static const char * const codes[] = {
		[STYLE_TITLE] = "1;31", [STYLE_GROUP] = "1;33", [STYLE_PLACE] = "1", [STYLE_SOURCE] = "36",
	};
	g_autofree char *safe = printable(line);

	if (coloured)
		printf("\033[%sm%s\033[m\n", codes[style], safe);
	else
		puts(safe);
}

void start_pager(void)
{
	g_autofree char *script = NULL;
	const char *command = g_getenv("KSAN_PAGER") ?: g_getenv("PAGER") ?: "less";
	char *argv[4] = { "/bin/sh", "-c" };
	int input;

	if (!isatty(STDOUT_FILENO) || !*command)
		return;

	/* If the pager is not installed, cat shows the output instead. */
	script = g_strdup_printf("%s\n[ $? != 127 ] || cat", command);
	argv[2] = script;
	g_setenv("LESS", "FRX", FALSE);
	if (!g_spawn_async_with_pipes(NULL, argv, NULL, G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL,
				      &pager, &input, NULL, NULL, NULL))
		return;
	dup2(input, STDOUT_FILENO);
	if (isatty(STDERR_FILENO))
		dup2(input, STDERR_FILENO);
	close(input);
}

void finish_pager(void)
{
	if (!pager)
		return;

	fclose(stdout);
	fclose(stderr);
	while (waitpid(pager, NULL, 0) < 0 && errno == EINTR)
		;
}
