// SPDX-License-Identifier: GPL-2.0
/* The text of source lines. A file that may have been edited since the build is not used. */

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "locate.h"
#include "sources.h"

#define LONGEST_TEXT 200

static bool is_no_newer(const char *path, const struct object *object)
{
	struct stat source, built;

	return !stat(path, &source) && S_ISREG(source.st_mode) &&
	       !stat(object_path(object), &built) && source.st_mtime < built.st_mtime;
}

const char *source_path(const struct object *object, const char *file)
{
	g_autoptr(GPtrArray) kept = locate_kept_builds();
	g_autofree char *in_place = NULL;
	const char *id = object_build_id(object), *root = g_getenv("KSAN_SOURCE");

	for (unsigned int i = 0; id && i < kept->len; i++) {
		g_autofree char *path = g_strdup_printf("%s/.build-id/%.2s/%s.src/%s",
							(char *)kept->pdata[i], id, id + 2, file);

		if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
			return g_intern_string(path);
	}
	if (g_path_is_absolute(file))
		in_place = g_strdup(file);
	else if (root && *root)
		in_place = g_build_filename(root, file, NULL);
	return in_place && is_no_newer(in_place, object) ? g_intern_string(in_place) : NULL;
}

static const char *squeeze(const char *line)
{
	g_autoptr(GString) text = g_string_new(NULL);

	for (; *line && text->len < LONGEST_TEXT; line++) {
		if (!g_ascii_isspace(*line))
			g_string_append_c(text, *line);
		else if (line[1] && !g_ascii_isspace(line[1]))
			g_string_append_c(text, ' ');
	}
	return *g_strstrip(text->str) ? g_intern_string(text->str) : NULL;
}

const char *source_text(const struct object *object, const struct source *source)
{
	const char *path = object && source->line ? source_path(object, source->file) : NULL;
	FILE *file = path ? fopen(path, "re") : NULL;
	const char *text = NULL;
	char *line = NULL;
	size_t room = 0;

	if (!file)
		return NULL;
	for (unsigned int n = 1; n <= source->line && getline(&line, &room, file) >= 0; n++) {
		if (n == source->line)
			text = squeeze(line);
	}
	free(line);
	fclose(file);
	return text;
}
