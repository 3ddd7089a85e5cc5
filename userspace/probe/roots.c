// SPDX-License-Identifier: GPL-2.0

#include <glob.h>

#include "roots.h"

/* A module that ksan-build made for a kernel that is not installed used the headers in the cache. */
static void add_cached_headers(GPtrArray *roots, const char *release)
{
	g_autofree char *usual = g_build_filename(g_get_user_cache_dir(), "ksan", NULL);
	g_autofree char *pattern = NULL;
	const char *named = g_getenv("KSAN_CACHE");
	glob_t found;

	pattern = g_strdup_printf("%s/kernel/*/usr/src/linux-headers-%s/../linux-headers-*-common*",
				  named && *named ? named : usual, release);
	if (glob(pattern, 0, NULL, &found))
		return;
	for (size_t i = 0; i < found.gl_pathc; i++)
		g_ptr_array_add(roots, g_strdup(found.gl_pathv[i]));
	globfree(&found);
}

char **source_roots(const char *given, const char *built_in, const struct binary *binary)
{
	GPtrArray *roots = g_ptr_array_new();
	const char * const named[] = { given, g_getenv("KSAN_SOURCE"), built_in };

	for (size_t i = 0; i < G_N_ELEMENTS(named); i++) {
		if (named[i] && *named[i])
			g_ptr_array_add(roots, g_strdup(named[i]));
	}
	g_ptr_array_add(roots, g_strdup_printf("/lib/modules/%s/source", binary->release));
	g_ptr_array_add(roots, g_strdup_printf("/lib/modules/%s/build", binary->release));
	add_cached_headers(roots, binary->release);
	/* A vmlinux that is still in its build directory has the generated files beside it. */
	g_ptr_array_add(roots, g_path_get_dirname(binary->path));
	g_ptr_array_add(roots, NULL);
	return (char **)g_ptr_array_free(roots, FALSE);
}
