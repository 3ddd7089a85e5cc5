/* SPDX-License-Identifier: GPL-2.0 */
/* Finds the files in a directory by image name or by build ID, for locate.c. */
#ifndef KSAN_TREE_H
#define KSAN_TREE_H

#include <stdbool.h>

#include <glib.h>

/* The files under one path, listed when they are first asked for. */
struct tree;

struct tree *tree_new(const char *path, bool recursive);
void tree_free(void *tree);
const char *tree_path(const struct tree *tree);

/* The paths of the files that are named after the image @name, or NULL. */
const GPtrArray *tree_files_named(struct tree *tree, const char *name);

/* Returns the paths of the files with @build_id, among the plain or the compressed ones. */
const GPtrArray *tree_files_with_id(struct tree *tree, const char *build_id, bool compressed);

#endif
