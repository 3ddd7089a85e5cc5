// SPDX-License-Identifier: GPL-2.0
/* Indexes a directory by image name, and on demand by build ID, which is slower. */

#include <fts.h>
#include <string.h>

#include "object.h"
#include "tree.h"

struct tree {
	char *path;
	bool recursive;
	GPtrArray *files;	/* NULL until listed; owns the paths in the tables */
	GHashTable *by_name;
	GHashTable *by_id[2];	/* plain and compressed; each NULL until read */
};

static const char * const compressed_modules[] = { ".ko.xz", ".ko.gz", ".ko.zst", NULL };
static const char * const decorations[] = { ".xz", ".gz", ".zst", ".debug", ".ko", NULL };

/* Files with these suffixes are never images, and are most of a build tree, so skip them. */
static const char * const by_products[] = { ".c", ".h", ".S", ".o", ".a", ".cmd", ".rst", NULL };

static bool has_any_suffix(const char *path, const char * const *suffixes)
{
	for (; *suffixes; suffixes++) {
		if (g_str_has_suffix(path, *suffixes))
			return true;
	}
	return false;
}

static char *image_name(const char *file)
{
	char *name = g_strdup(file);

	for (const char * const *suffix = decorations; *suffix; suffix++) {
		if (g_str_has_suffix(name, *suffix))
			name[strlen(name) - strlen(*suffix)] = '\0';
	}
	return g_strdelimit(name, "-", '_');
}

static GHashTable *index_new(void)
{
	return g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
				     (GDestroyNotify)g_ptr_array_unref);
}

static void index_add(GHashTable *index, const char *key, char *path)
{
	GPtrArray *paths = g_hash_table_lookup(index, key);

	if (!paths) {
		paths = g_ptr_array_new();
		g_hash_table_insert(index, g_strdup(key), paths);
	}
	g_ptr_array_add(paths, path);
}

static void add_file(struct tree *tree, const char *file)
{
	g_autofree char *base = g_path_get_basename(file);
	g_autofree char *name = image_name(base);
	char *path = g_strdup(file);

	g_ptr_array_add(tree->files, path);

	/* Index only what looks like an image, since a program may have a module's name. */
	if (strstr(base, ".ko") || g_str_has_suffix(base, ".debug") ||
	    g_str_has_prefix(base, "vmlinux"))
		index_add(tree->by_name, name, path);
}

static int compare_entries(const FTSENT **a, const FTSENT **b)
{
	return strcmp((*a)->fts_name, (*b)->fts_name);
}

static void list_files(struct tree *tree)
{
	char * const roots[] = { tree->path, NULL };
	FTS *walk;

	if (tree->files)
		return;
	tree->files = g_ptr_array_new_with_free_func(g_free);
	tree->by_name = index_new();

	/* Links to directories are not followed: "build" leads to a whole source tree. */
	walk = fts_open(roots, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR | FTS_NOSTAT,
			compare_entries);
	if (!walk)
		return;
	for (FTSENT *entry = fts_read(walk); entry; entry = fts_read(walk)) {
		if (entry->fts_info == FTS_D) {
			if (entry->fts_level &&
			    (!tree->recursive || g_str_equal(entry->fts_name, ".git")))
				fts_set(walk, entry, FTS_SKIP);
		} else if (entry->fts_info != FTS_DP &&
			   !has_any_suffix(entry->fts_path, by_products)) {
			add_file(tree, entry->fts_path);
		}
	}
	fts_close(walk);
}

const GPtrArray *tree_files_named(struct tree *tree, const char *name)
{
	g_autofree char *key = image_name(name);

	list_files(tree);
	return g_hash_table_lookup(tree->by_name, key);
}

static GHashTable *read_build_ids(const struct tree *tree, bool compressed)
{
	GHashTable *index = index_new();

	for (unsigned int i = 0; i < tree->files->len; i++) {
		char *path = tree->files->pdata[i];
		const char *build_id;

		if (has_any_suffix(path, compressed_modules) != compressed)
			continue;
		build_id = object_peek_build_id(path, compressed);
		if (build_id)
			index_add(index, build_id, path);
	}
	return index;
}

const GPtrArray *tree_files_with_id(struct tree *tree, const char *build_id, bool compressed)
{
	list_files(tree);
	if (!tree->by_id[compressed])
		tree->by_id[compressed] = read_build_ids(tree, compressed);
	return g_hash_table_lookup(tree->by_id[compressed], build_id);
}

struct tree *tree_new(const char *path, bool recursive)
{
	struct tree *tree = g_new0(struct tree, 1);

	tree->path = g_strdup(path);
	tree->recursive = recursive;
	return tree;
}

void tree_free(void *data)
{
	struct tree *tree = data;

	g_clear_pointer(&tree->by_id[false], g_hash_table_unref);
	g_clear_pointer(&tree->by_id[true], g_hash_table_unref);
	g_clear_pointer(&tree->by_name, g_hash_table_unref);
	g_clear_pointer(&tree->files, g_ptr_array_unref);
	g_free(tree->path);
	g_free(tree);
}

const char *tree_path(const struct tree *tree)
{
	return tree->path;
}
