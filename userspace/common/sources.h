/* SPDX-License-Identifier: GPL-2.0 */
#ifndef KSAN_SOURCES_H
#define KSAN_SOURCES_H

#include "object.h"

/* The copy of @file that @object was built from, interned, or NULL. */
const char *source_path(const struct object *object, const char *file);

/* That line of it, with one space between words, interned, or NULL. */
const char *source_text(const struct object *object, const struct source *source);

#endif
