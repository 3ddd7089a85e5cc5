/* SPDX-License-Identifier: GPL-2.0 */
/* Matches functions and source paths against the user's patterns. */
#ifndef KSAN_PATTERN_H
#define KSAN_PATTERN_H

#include <stdbool.h>

/* The user's globs. Each remembers whether it has matched. */
struct patterns;

struct patterns *patterns_new(char **globs);
void patterns_free(struct patterns *patterns);

bool patterns_match_function(struct patterns *patterns, const char *name);
bool patterns_match_path(struct patterns *patterns, const char *path);

/* Complains of each that has matched nothing in @image. */
bool patterns_all_matched(const struct patterns *patterns, const char *image);

/* Whether any of @globs, which end with NULL, matches all of @text. */
bool globs_match(const char * const *globs, const char *text);

#endif
