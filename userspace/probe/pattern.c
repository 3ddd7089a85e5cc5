// SPDX-License-Identifier: GPL-2.0
/* Globs on the names of functions and on source paths. */

#include <fnmatch.h>
#include <string.h>

#include "message.h"
#include "pattern.h"

struct pattern {
	char *glob;
	bool matched;
};

struct patterns {
	unsigned int count;
	struct pattern all[];
};

struct patterns *patterns_new(char **globs)
{
	unsigned int count = g_strv_length(globs);
	struct patterns *patterns = g_malloc0(sizeof(*patterns) + count * sizeof(struct pattern));

	patterns->count = count;
	for (unsigned int i = 0; i < count; i++)
		patterns->all[i].glob = g_strconcat(globs[i],
						    g_str_has_suffix(globs[i], "/") ? "*" : "", NULL);
	return patterns;
}

void patterns_free(struct patterns *patterns)
{
	for (unsigned int i = 0; i < patterns->count; i++)
		g_free(patterns->all[i].glob);
	g_free(patterns);
}

static bool matches_name(const char *glob, const char *name)
{
	return !strchr(glob, '/') && !fnmatch(glob, name, 0);
}

/*
 * A pattern may match just the end of a path, so that users need not type the directory in
 * which an external module was built.
 */
static bool matches_path(const char *glob, const char *path)
{
	bool any_tail = *path == '/' || !strchr(glob, '/');

	if (!strpbrk(glob, "/."))
		return false;
	while (fnmatch(glob, path, FNM_LEADING_DIR)) {
		path = strchr(path, '/');
		if (!any_tail || !path)
			return false;
		path++;
	}
	return true;
}

static bool match(struct patterns *patterns, const char *text,
		  bool (*matches)(const char *glob, const char *text))
{
	bool any = false;

	for (unsigned int i = 0; i < patterns->count; i++) {
		if (matches(patterns->all[i].glob, text)) {
			patterns->all[i].matched = true;
			any = true;
		}
	}
	return any;
}

bool patterns_match_function(struct patterns *patterns, const char *name)
{
	return match(patterns, name, matches_name);
}

bool patterns_match_path(struct patterns *patterns, const char *path)
{
	return match(patterns, path, matches_path);
}

bool patterns_all_matched(const struct patterns *patterns, const char *image)
{
	bool all = true;

	for (unsigned int i = 0; i < patterns->count; i++) {
		if (!patterns->all[i].matched)
			complain("'%s' matches no function or source file in %s; check its spelling, and whether that code is in a module or only in init text",
				 patterns->all[i].glob, image);
		all &= patterns->all[i].matched;
	}
	return all;
}

bool globs_match(const char * const *globs, const char *text)
{
	for (; *globs; globs++) {
		if (!fnmatch(*globs, text, 0))
			return true;
	}
	return false;
}
