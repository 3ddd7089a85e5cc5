// SPDX-License-Identifier: GPL-2.0
/* Prints whether a replayed race was reproduced, not reproduced or not exercised. */

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "message.h"
#include "textfile.h"
#include "verdict.h"

#define EXIT_NOT_EXERCISED 3

/* Returns the number on the line that starts with @name, or -1 if there is none. */
static int64_t value_of(char **lines, const char *name)
{
	for (; *lines; lines++) {
		if (g_str_has_prefix(*lines, name) && (*lines)[strlen(name)] == ' ')
			return g_ascii_strtoll(*lines + strlen(name), NULL, 10);
	}
	return -1;
}

static double seconds(char **lines, const char *name)
{
	return (double)value_of(lines, name) / 1000;
}

int print_verdict(const char *path)
{
	g_auto(GStrv) lines = read_lines(path, 1);
	int64_t meetings;

	if (!lines)
		return EXIT_FAILURE;

	meetings = value_of(lines, "meetings");
	if (meetings < 0) {
		complain("no replay is under way; start one with ksan-replay REPORT");
		return EXIT_FAILURE;
	}
	if (value_of(lines, "reproduced_ms") >= 0) {
		printf("reproduced, after %.1f s\n", seconds(lines, "reproduced_ms"));
		return EXIT_REPORTS;
	}
	if (meetings) {
		printf("not reproduced, though both accesses ran %" PRId64 " time%s on the same object, in %.1f s\n",
		       meetings, plural(meetings), seconds(lines, "elapsed_ms"));
		return EXIT_SUCCESS;
	}
	printf("not exercised: the accesses ran %" PRId64 " and %" PRId64 " times in %.1f s, never on one object in two contexts\n",
	       value_of(lines, "first"), value_of(lines, "second"), seconds(lines, "elapsed_ms"));
	return EXIT_NOT_EXERCISED;
}
