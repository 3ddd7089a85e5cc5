// SPDX-License-Identifier: GPL-2.0
/* Source files, each with what is known of its lines. */

#include <string.h>

#include "arch.h"
#include "files.h"
#include "pattern.h"
#include "srcpath.h"

/* Only a damaged line table has higher line numbers, and they would waste memory. */
#define MAX_LINE (1U << 24)

struct files {
	const char *root;
	GHashTable *by_path;
	GHashTable *by_name;	/* for units compiled in @comp_dir */
	const char *comp_dir;
};

static const char * const marked_headers[] = {
	"include/linux/atomic*",
	"include/linux/refcount.h",
	"include/linux/seqlock.h",
	"include/linux/u64_stats_sync.h",
	"include/asm-generic/atomic*",
	"include/asm-generic/barrier.h",
	"include/asm-generic/bitops/*",
	"include/asm-generic/io.h",
	"include/asm-generic/local*",
	"include/asm-generic/q*lock.h",
	"include/asm-generic/rwonce.h",
	NULL
};

/* The stubs of the annotations are inlined everywhere, and must not annotate their callers. */
static const char * const annotation_headers[] = {
	"include/linux/compiler*.h", "include/linux/kcsan*.h", "include/linux/seqlock.h",
	"include/linux/u64_stats_sync.h", NULL
};

/*
 * These interfaces share a contract: each word has one writer at a time, and the
 * interface may read it meanwhile with a plain load. Two writers at once are a misuse.
 */
static const char * const lockless_interfaces[] = {
	"include/drm/spsc_queue.h",
	"include/linux/circ_buf.h",
	"include/linux/dynamic_queue_limits.h", "lib/dynamic_queue_limits.c",
	"include/linux/kfifo.h", "lib/kfifo.c",
	"include/linux/percpu_counter.h", "lib/percpu_counter.c",
	"include/linux/ptr_ring.h",
	"include/linux/sbitmap.h", "lib/sbitmap.c",
	NULL
};

bool path_is_kernel_header(const char *path)
{
	return g_str_has_prefix(path, "include/") ||
	       (g_str_has_prefix(path, "arch/") && strstr(path, "/include/"));
}

bool path_is_seqlock(const char *path)
{
	return g_str_equal(path, "include/linux/seqlock.h");
}

bool path_is_lockless(const char *path)
{
	return g_strv_contains(lockless_interfaces, path);
}

/* The rows for members, variables and macros match no function's name. */
bool function_is_lockless(const char *name)
{
	static const char rows[] =
#define LOCKLESS(names, ...) names " "
#include "abi/lockless.def"
		;
	static GHashTable *known;
	static char **globs;
	void *answer;

	if (!known) {
		known = g_hash_table_new(g_str_hash, g_str_equal);
		globs = g_strsplit(rows, " ", -1);
	}
	if (!g_hash_table_lookup_extended(known, name, NULL, &answer)) {
		answer = *name && globs_match((const char * const *)globs, name) ? known : NULL;
		g_hash_table_insert(known, g_strdup(name), answer);
	}
	return answer;
}

static void file_free(void *data)
{
	struct file *file = data;

	g_array_unref(file->lines);
	g_free(file);
}

struct files *files_new(const char *root)
{
	struct files *files = g_new0(struct files, 1);

	files->root = root;
	files->by_path = g_hash_table_new_full(NULL, NULL, NULL, file_free);
	files->by_name = g_hash_table_new(g_str_hash, g_str_equal);
	return files;
}

void files_free(struct files *files)
{
	g_hash_table_unref(files->by_name);
	g_hash_table_unref(files->by_path);
	g_free(files);
}

static struct file *file_new(const char *path)
{
	struct file *file = g_new0(struct file, 1);

	file->path = path;
	file->lines = g_array_new(FALSE, TRUE, 1);
	if (globs_match(marked_headers, path) || globs_match(arch_marked_headers, path))
		file->flags = LINE_MARKED;
	if (path_is_lockless(path))
		file->flags = LINE_LOCKLESS;
	file->defines_annotations = globs_match(annotation_headers, path);
	file->seqlock = path_is_seqlock(path);
	return file;
}

struct file *files_find(struct files *files, const char *name, const char *comp_dir)
{
	struct file *file;
	const char *path;

	if (g_strcmp0(comp_dir, files->comp_dir) != 0)
		g_hash_table_remove_all(files->by_name);
	files->comp_dir = comp_dir;
	file = g_hash_table_lookup(files->by_name, name);
	if (file)
		return file;
	path = srcpath_for_user(name, comp_dir, files->root);
	file = g_hash_table_lookup(files->by_path, path);
	if (!file) {
		file = file_new(path);
		g_hash_table_insert(files->by_path, (void *)path, file);
	}
	g_hash_table_insert(files->by_name, (void *)g_intern_string(name), file);
	return file;
}

void file_set(struct file *file, uint64_t line, unsigned int flags)
{
	if (!file || line >= MAX_LINE)
		return;
	if (line >= file->lines->len)
		g_array_set_size(file->lines, line + 1);
	g_array_index(file->lines, uint8_t, line) |= flags;
}

unsigned int file_line(const struct file *file, uint64_t line)
{
	if (!file)
		return 0;
	return file->flags | (line < file->lines->len ? g_array_index(file->lines, uint8_t, line) : 0);
}
