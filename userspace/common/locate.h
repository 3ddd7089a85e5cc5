/* SPDX-License-Identifier: GPL-2.0 */
#ifndef KSAN_LOCATE_H
#define KSAN_LOCATE_H

#include "object.h"

struct locator;

/* @vmlinux and @module_paths are the user's, and may be NULL. */
struct locator *locator_new(const char *vmlinux, char **module_paths);
void locator_free(struct locator *locator);

/* Complains, once for each kernel, if the user's vmlinux is not that of @session. */
void locator_check_vmlinux(struct locator *locator, const struct session *session);

/*
 * Return the best file with the right build ID, which the locator owns, or NULL.
 * They tell the user of files that were refused, so call them once for an image.
 */
struct object *locate_kernel(struct locator *locator, const struct session *session);
struct object *locate_module(struct locator *locator, const struct session *session,
			     const struct image *image);

/*
 * Returns @object if it has DWARF, else its debug file, else NULL, and says
 * nothing. @module is its name, or NULL for a kernel.
 */
struct object *locate_dwarf(struct locator *locator, struct object *object, const char *module,
			    const char *release);

/* The directories of $KSAN_PATH; free with g_strfreev(). */
char **locate_search_path(void);

/* The directories in which ksan-build keeps what it built. */
GPtrArray *locate_kept_builds(void);

#endif
