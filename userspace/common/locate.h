/* SPDX-License-Identifier: GPL-2.0 */
/* Finds the ELF file of a kernel or a module by its build ID. */
#ifndef KSAN_LOCATE_H
#define KSAN_LOCATE_H

#include "object.h"

struct locator;

/**
 * locator_new() - set up the places to search
 * @vmlinux: the vmlinux that the user gave, or NULL
 * @module_paths: the user's -m paths, which end with NULL; or NULL
 *
 * Complains of a path that cannot be read.
 *
 * Return: the locator, for locator_free().
 */
struct locator *locator_new(const char *vmlinux, char **module_paths);

/**
 * locator_free() - free a locator and every object that it has opened
 * @locator: the locator
 */
void locator_free(struct locator *locator);

/**
 * locator_check_vmlinux() - complain if the user's vmlinux is from another build
 * @locator: the locator, which complains only once for each kernel
 * @session: the session whose kernel it should be
 */
void locator_check_vmlinux(struct locator *locator, const struct session *session);

/**
 * locate_kernel() - find the vmlinux of a session
 * @locator: the locator
 * @session: gives the release and the build ID
 *
 * This prints why files were refused, so call it only once for a kernel.
 *
 * Return: the best file with that build ID, which @locator owns, or NULL.
 */
struct object *locate_kernel(struct locator *locator, const struct session *session);

/**
 * locate_module() - find the file of a module
 * @locator: the locator
 * @session: gives the kernel's release
 * @image: gives the module's name and build ID
 *
 * This prints why files were refused, so call it only once for a module.
 *
 * Return: the best file with that build ID, which @locator owns, or NULL.
 */
struct object *locate_module(struct locator *locator, const struct session *session,
			     const struct image *image);

/**
 * locate_dwarf() - find the DWARF for a file, without printing refusals
 * @locator: the locator
 * @object: the file, which may be stripped
 * @module: the module's name, or NULL for a kernel
 * @release: the kernel's release
 *
 * Return: @object if it has DWARF, else its debug file, else NULL.
 */
struct object *locate_dwarf(struct locator *locator, struct object *object, const char *module,
			    const char *release);

/**
 * locate_search_path() - split $KSAN_PATH
 *
 * Return: its directories, for g_strfreev().
 */
char **locate_search_path(void);

/**
 * locate_kept_builds() - list the directories in which ksan-build keeps what it built
 *
 * Return: their paths, for g_ptr_array_unref().
 */
GPtrArray *locate_kept_builds(void);

#endif
