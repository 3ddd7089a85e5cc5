/* SPDX-License-Identifier: GPL-2.0 */
/* Finds the source files that an image was built from, and reads their lines. */
#ifndef KSAN_SOURCES_H
#define KSAN_SOURCES_H

#include "object.h"

/**
 * source_path() - find the version of a source file that an image was built from
 * @object: the image's file
 * @file: the path from srcpath_for_user()
 *
 * Return: an interned path, or NULL if the file is missing or may have been edited since.
 */
const char *source_path(const struct object *object, const char *file);

/**
 * source_text() - read one line of source
 * @object: the image's file, or NULL
 * @source: the file and line
 *
 * Return: the interned text with one space between words, or NULL.
 */
const char *source_text(const struct object *object, const struct source *source);

#endif
