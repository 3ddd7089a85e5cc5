// SPDX-License-Identifier: GPL-2.0
/* Source paths without the directories in which a kernel happened to be built. */

#include <string.h>

#include <glib.h>

#include "srcpath.h"

static const char *below(const char *path, const char *directory)
{
	size_t length = strlen(directory);

	if (!length || strncmp(path, directory, length) != 0 || path[length] != '/')
		return NULL;
	return path + length + 1;
}

/*
 * A reproducible build makes even @comp_dir relative. Such paths are resolved
 * as if from "/", so that they can be compared. libdw has already put @comp_dir
 * in front of the files that lie directly in it.
 */
static char *resolve(const char *name, const char *comp_dir)
{
	g_autofree char *base = g_canonicalize_filename(comp_dir, "/");

	return g_canonicalize_filename(below(name, comp_dir) ?: name, base);
}

const char *srcpath_root(const char *name, const char *comp_dir)
{
	static const char * const anchors[] = {
		"/include/asm-generic/int-ll64.h",
		"/include/uapi/asm-generic/int-ll64.h",
	};
	g_autofree char *path = resolve(name, comp_dir);

	for (size_t i = 0; i < G_N_ELEMENTS(anchors); i++) {
		if (g_str_has_suffix(path, anchors[i])) {
			path[strlen(path) - strlen(anchors[i])] = '\0';
			return g_intern_string(path);
		}
	}
	return NULL;
}

const char *srcpath_for_user(const char *name, const char *comp_dir, const char *root)
{
	g_autofree char *path = resolve(name, comp_dir);
	const char *relative = root ? below(path, root) : NULL;

	if (relative)
		return g_intern_string(relative);
	if (g_path_is_absolute(name) || g_path_is_absolute(comp_dir))
		return g_intern_string(path);
	return g_intern_string(path + 1);
}
