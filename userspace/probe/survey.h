/* SPDX-License-Identifier: GPL-2.0 */
/* Fills the map from an image's DWARF and source. */
#ifndef KSAN_SURVEY_H
#define KSAN_SURVEY_H

#include "map.h"

/*
 * Fills @map from the DWARF and the source of every unit. @source is the user's
 * directory, or NULL. Complains if it fails.
 */
bool survey(struct map *map, struct patterns *patterns, const char *source);

/* Likewise for a module that is only of help, so with no message. */
bool survey_quietly(struct map *map, struct patterns *patterns, const char *source);

#endif
