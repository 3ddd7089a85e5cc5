// SPDX-License-Identifier: GPL-2.0
/* Finds the file of each image. Names select the candidates, and the build ID must match. */

#include <errno.h>
#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "locate.h"
#include "message.h"
#include "tree.h"

#define DEBUG_ROOT "/usr/lib/debug"

struct locator {
	struct object *vmlinux;
	char *vmlinux_directory;
	GPtrArray *given;	/* struct tree, for each -m */
	GPtrArray *usual;	/* struct tree, for the places that suit any release */
	GPtrArray *kept;	/* the directories in which ksan-build keeps what it built */
	GHashTable *installed;	/* path to struct tree, for the places of one release */
	GHashTable *refused;	/* the build IDs that the user's vmlinux was refused for */
	GPtrArray *objects;
};

struct search {
	struct locator *locator;
	const char *name;
	const char *build_id;
	bool given;		/* the files being tried are under a -m */
	struct object *best;
	char *refusal;		/* why the first file of the right name would not do */
	bool refusal_given;
	const char *other_path;	/* that file, if it is only another build; interned */
	const char *other_id;
};

static char *mismatch(const struct object *object, const char *name, const char *build_id)
{
	return g_strdup_printf("%s: refused: its build ID is %s, but that of the report's %s is %s",
			       object_path(object), object_build_id(object) ?: "none", name,
			       build_id ?: "none");
}

static bool is_settled(const struct search *search)
{
	return search->best && object_has_dwarf(search->best);
}

static void refuse(struct search *search, char *refusal)
{
	if (search->refusal) {
		g_free(refusal);
		return;
	}
	search->refusal = refusal;
	search->refusal_given = search->given;
}

static void try_file(struct search *search, const char *path)
{
	struct object *object;
	const char *error;

	if (is_settled(search) || access(path, F_OK))
		return;
	object = object_open(path, &error);
	if (!object) {
		refuse(search, g_strdup_printf("%s: cannot be read: %s", path, error));
	} else if (object_build_id(object) != search->build_id) {
		if (!search->refusal) {
			search->other_path = g_intern_string(path);
			search->other_id = object_build_id(object);
		}
		refuse(search, mismatch(object, search->name, search->build_id));
		object_free(object);
	} else if (!search->best || object_has_dwarf(object) ||
		   (!object_has_symbols(search->best) && object_has_symbols(object))) {
		g_ptr_array_add(search->locator->objects, object);
		search->best = object;
	} else {
		object_free(object);
	}
}

static G_GNUC_PRINTF(2, 3) void try_path(struct search *search, const char *format, ...)
{
	g_autofree char *path = NULL;
	va_list args;

	va_start(args, format);
	path = g_strdup_vprintf(format, args);
	va_end(args);
	try_file(search, path);
}

static void try_files(struct search *search, const GPtrArray *paths)
{
	for (unsigned int i = 0; paths && i < paths->len; i++)
		try_file(search, paths->pdata[i]);
}

static void try_build_id_tree(struct search *search, const char *root)
{
	if (search->build_id)
		try_path(search, "%s/.build-id/%.2s/%s.debug", root, search->build_id,
			 search->build_id + 2);
}

static void try_debuglink(struct search *search)
{
	g_autofree char *path = NULL;
	g_autofree char *directory = NULL;
	const char *link;

	if (!search->best || is_settled(search))
		return;
	link = object_debuglink(search->best);
	if (!link)
		return;
	path = g_canonicalize_filename(object_path(search->best), NULL);
	directory = g_path_get_dirname(path);
	try_path(search, "%s/%s", directory, link);
	try_path(search, "%s/.debug/%s", directory, link);
	try_path(search, DEBUG_ROOT "%s/%s", directory, link);
}

static void try_tree(struct search *search, struct tree *tree, const char *name)
{
	try_build_id_tree(search, tree_path(tree));
	if (!is_settled(search))
		try_files(search, tree_files_named(tree, name));
}

static void try_common_places(struct search *search, const char *name)
{
	const struct locator *locator = search->locator;

	search->given = true;
	for (unsigned int i = 0; i < locator->given->len; i++)
		try_tree(search, locator->given->pdata[i], name);
	search->given = false;
	for (unsigned int i = 0; i < locator->usual->len; i++)
		try_tree(search, locator->usual->pdata[i], name);
	for (unsigned int i = 0; i < locator->kept->len; i++)
		try_build_id_tree(search, locator->kept->pdata[i]);
	try_build_id_tree(search, DEBUG_ROOT);
}

static void try_installed_modules(struct search *search, const char *root, const char *release)
{
	g_autofree char *path = g_strdup_printf("%s/lib/modules/%s", root, release);
	struct tree *tree = g_hash_table_lookup(search->locator->installed, path);

	if (!tree) {
		tree = tree_new(path, true);
		g_hash_table_insert(search->locator->installed, g_strdup(path), tree);
	}
	try_tree(search, tree, search->name);
}

static void try_renamed_files(struct search *search, bool compressed)
{
	const GPtrArray *given = search->locator->given;

	for (unsigned int i = 0; i < given->len && search->build_id && !is_settled(search); i++)
		try_files(search, tree_files_with_id(given->pdata[i], search->build_id, compressed));
}

/* This is the only use of the network, so it needs the user to have named servers. */
static void try_debuginfod(struct search *search)
{
	g_autofree char *path = NULL;
	char *argv[4] = { "debuginfod-find", "debuginfo", (char *)search->build_id };

	if (is_settled(search) || !search->build_id || !*(g_getenv("DEBUGINFOD_URLS") ?: ""))
		return;
	if (!g_spawn_sync(NULL, argv, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL,
			  NULL, &path, NULL, NULL, NULL))
		inform("$DEBUGINFOD_URLS is not used for %s; install debuginfod-find", search->name);
	else
		try_file(search, g_strchomp(path));
}

static void explain_refusal(const struct search *search)
{
	(search->refusal_given ? complain : inform)("%s; give the file that was running",
						    search->refusal);
}

static void explain_missing_module(const struct search *search)
{
	/*
	 * An instrumented module often has the name of one of the distribution's. The user
	 * did not give that file, so it is not an error.
	 */
	if (search->other_path && !search->refusal_given)
		inform("module %s: no copy with build ID %s was found; give its directory with -m (%s has build ID %s)",
		       search->name, search->build_id ?: "none", search->other_path,
		       search->other_id ?: "none");
	else if (search->refusal)
		explain_refusal(search);
	else
		inform("module %s: no copy with build ID %s was found; give its directory with -m",
		       search->name, search->build_id ?: "none");
}

struct object *locate_module(struct locator *locator, const struct session *session,
			     const struct image *image)
{
	struct search search = {
		.locator = locator, .name = image->name, .build_id = image->build_id
	};

	try_common_places(&search, image->name);
	if (locator->vmlinux_directory) {
		/* A debug package has boot/vmlinux-RELEASE beside lib/modules/RELEASE. */
		g_autofree char *package = g_path_get_dirname(locator->vmlinux_directory);

		try_build_id_tree(&search, package);
		try_installed_modules(&search, package, session->release);
	}
	try_installed_modules(&search, DEBUG_ROOT, session->release);
	try_installed_modules(&search, "", session->release);
	try_debuglink(&search);
	try_renamed_files(&search, false);

	/* Decompressing a whole tree is slow, so do it only if no file was found at all. */
	if (!search.best) {
		try_renamed_files(&search, true);
		try_debuglink(&search);
	}
	try_debuginfod(&search);

	if (!search.best)
		explain_missing_module(&search);
	else if (!image->build_id)
		inform("%s: matched by name and size only; link it with --build-id",
		       object_path(search.best));
	else if (!is_settled(&search))
		inform("%s has no DWARF, so its frames have no lines; give a debug copy with -m",
		       object_path(search.best));
	g_free(search.refusal);
	return search.best;
}

static void try_kernel_places(struct search *search, const char *release)
{
	g_autofree char *versioned = g_strconcat("vmlinux-", release, NULL);

	try_common_places(search, "vmlinux");
	try_common_places(search, versioned);
	try_path(search, DEBUG_ROOT "/boot/%s", versioned);
	try_path(search, DEBUG_ROOT "/lib/modules/%s/vmlinux", release);
	try_path(search, "/boot/%s", versioned);
	try_path(search, "/lib/modules/%s/vmlinux", release);
	try_path(search, "/lib/modules/%s/build/vmlinux", release);
}

struct object *locate_kernel(struct locator *locator, const struct session *session)
{
	struct search search = {
		.locator = locator, .name = "kernel", .build_id = session->build_id
	};

	if (locator->vmlinux && object_build_id(locator->vmlinux) == session->build_id)
		search.best = locator->vmlinux;

	/* Without a build ID, a wrong vmlinux could not be detected, so do not search. */
	if (!session->build_id)
		return search.best;

	try_kernel_places(&search, session->release);
	try_debuglink(&search);
	try_debuginfod(&search);
	/* A file that was only guessed is no news: Debian's headers have a vmlinux of BTF alone. */
	if (!locator->vmlinux && !search.best && search.refusal_given)
		explain_refusal(&search);
	g_free(search.refusal);
	return search.best;
}

struct object *locate_dwarf(struct locator *locator, struct object *object, const char *module,
			    const char *release)
{
	struct search search = {
		.locator = locator, .name = module ?: "kernel",
		.build_id = object_build_id(object), .best = object,
	};

	try_debuglink(&search);
	if (module) {
		try_common_places(&search, module);
		try_installed_modules(&search, DEBUG_ROOT, release);
	} else {
		try_kernel_places(&search, release);
	}
	try_debuginfod(&search);
	g_free(search.refusal);
	return is_settled(&search) ? search.best : NULL;
}

void locator_check_vmlinux(struct locator *locator, const struct session *session)
{
	g_autofree char *refusal = NULL;

	if (!locator->vmlinux || object_build_id(locator->vmlinux) == session->build_id ||
	    !g_hash_table_add(locator->refused, (void *)session->build_id))
		return;
	refusal = mismatch(locator->vmlinux, "kernel", session->build_id);
	complain("%s; give the vmlinux of that build of %s", refusal, session->release);
}

char **locate_search_path(void)
{
	return g_strsplit(g_getenv("KSAN_PATH") ?: "", ":", -1);
}

static void open_vmlinux(struct locator *locator, const char *path)
{
	g_autofree char *real = realpath(path, NULL);
	g_autofree char *order = NULL;
	const char *error;

	locator->vmlinux = object_open(path, &error);
	if (!locator->vmlinux) {
		complain("%s: cannot be read as a vmlinux: %s; a saved report needs -r", path, error);
		return;
	}
	g_ptr_array_add(locator->objects, locator->vmlinux);
	locator->vmlinux_directory = g_path_get_dirname(real ?: path);

	/* Search below the directory only if it is a build tree; it may be a home directory. */
	order = g_build_filename(locator->vmlinux_directory, "modules.order", NULL);
	g_ptr_array_add(locator->usual, tree_new(locator->vmlinux_directory, !access(order, F_OK)));
}

/* Under sudo, also search the calling user's cache, since that user built the modules. */
GPtrArray *locate_kept_builds(void)
{
	GPtrArray *places = g_ptr_array_new_with_free_func(g_free);
	const char *cache = g_getenv("KSAN_CACHE");
	const struct passwd *user = getpwnam(g_getenv("SUDO_USER") ?: "");

	g_ptr_array_add(places, cache && *cache ? g_build_filename(cache, "kept", NULL) :
			g_build_filename(g_get_user_cache_dir(), "ksan/kept", NULL));
	if (user)
		g_ptr_array_add(places, g_build_filename(user->pw_dir, ".cache/ksan/kept", NULL));
	return places;
}

struct locator *locator_new(const char *vmlinux, char **module_paths)
{
	struct locator *locator = g_new0(struct locator, 1);
	char **search_path = locate_search_path();

	locator->given = g_ptr_array_new_with_free_func(tree_free);
	locator->usual = g_ptr_array_new_with_free_func(tree_free);
	locator->kept = locate_kept_builds();
	locator->installed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, tree_free);
	locator->refused = g_hash_table_new(NULL, NULL);
	locator->objects = g_ptr_array_new_with_free_func(object_free);

	for (char **path = module_paths; path && *path; path++) {
		if (access(*path, R_OK))
			complain("%s: %s; -m takes a module or a directory of them", *path,
				 g_strerror(errno));
		else
			g_ptr_array_add(locator->given, tree_new(*path, true));
	}
	for (char **path = search_path; *path; path++) {
		if (**path)
			g_ptr_array_add(locator->usual, tree_new(*path, true));
	}
	g_strfreev(search_path);
	g_ptr_array_add(locator->usual, tree_new(".", false));
	if (vmlinux)
		open_vmlinux(locator, vmlinux);
	return locator;
}

void locator_free(struct locator *locator)
{
	g_ptr_array_unref(locator->objects);
	g_hash_table_unref(locator->refused);
	g_hash_table_unref(locator->installed);
	g_ptr_array_unref(locator->kept);
	g_ptr_array_unref(locator->usual);
	g_ptr_array_unref(locator->given);
	g_free(locator->vmlinux_directory);
	g_free(locator);
}
