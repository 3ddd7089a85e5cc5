// SPDX-License-Identifier: GPL-2.0
/*
 * DWARF does not list a header that has only macros, nor the compiler's -I options. So
 * #include lines are followed, through the directories where a kernel build would look.
 */

#include <string.h>

#include "arch.h"
#include "includes.h"
#include "pattern.h"

struct includes {
	const char * const *roots;
	GHashTable *words;
	GHashTable *by_path;	/* to a text, or to NULL if there is no such file */
	GHashTable *by_name;	/* likewise, for the kernel's own include directories */
	GPtrArray *texts;	/* of the current unit */
	GPtrArray *transient;	/* its .c files, whose texts are not worth keeping */
	unsigned int unit;
};

/* The build makes these. They hold constants, or include a header of asm-generic. */
static const char * const generated[] = {
	"generated/*", "*/generated/*", "asm/*", "uapi/asm/*", "linux/version.h", NULL
};

static void close_file(void *data)
{
	struct file *file = data;

	text_free(g_steal_pointer(&file->text));
}

struct includes *includes_new(const char * const *roots, GHashTable *words)
{
	struct includes *includes = g_new0(struct includes, 1);

	includes->roots = roots;
	includes->words = words;
	includes->by_path = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
						  (GDestroyNotify)text_free);
	includes->by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	includes->texts = g_ptr_array_new();
	includes->transient = g_ptr_array_new_with_free_func(close_file);
	return includes;
}

void includes_free(struct includes *includes)
{
	g_ptr_array_unref(includes->transient);
	g_ptr_array_unref(includes->texts);
	g_hash_table_unref(includes->by_name);
	g_hash_table_unref(includes->by_path);
	g_free(includes);
}

static struct text *open_in(struct includes *includes, const char *directory, const char *name)
{
	g_autofree char *joined = g_build_filename(*name == '/' ? "" : directory, name, NULL);
	g_autofree char *path = g_canonicalize_filename(joined, NULL);
	void *text;

	if (!g_hash_table_lookup_extended(includes->by_path, path, NULL, &text)) {
		text = text_read(path, includes->words);
		g_hash_table_insert(includes->by_path, g_steal_pointer(&path), text);
	}
	return text;
}

static struct text *open_under_roots(struct includes *includes, const char *directory,
				     const char *name)
{
	g_autofree char *path = g_build_filename(directory, name, NULL);
	struct text *text = NULL;

	for (const char * const *root = includes->roots; *root && !text; root++)
		text = open_in(includes, *root, path);
	if (text && path_is_kernel_header(path)) {
		text->kernel_header = true;
		text->seqlock = path_is_seqlock(path);
		text->lockless = path_is_lockless(path);
	}
	return text;
}

static struct text *open_kernel_header(struct includes *includes, const char *name)
{
	void *text = NULL;

	if (g_hash_table_lookup_extended(includes->by_name, name, NULL, &text))
		return text;
	for (const char * const *directory = arch_include_directories; *directory && !text; directory++)
		text = open_under_roots(includes, *directory, name);
	if (!text && g_str_has_prefix(name, "asm/"))
		text = open_under_roots(includes, "include/asm-generic", name + strlen("asm/"));
	g_hash_table_insert(includes->by_name, g_strdup(name), text);
	return text;
}

/* A Makefile's -I mostly names a directory above one of the unit's files, or its "include". */
static struct text *open_above(struct includes *includes, const char *path, const char *name)
{
	g_autofree char *in_include = g_build_filename("include", name, NULL);
	g_autofree char *directory = g_strdup(path);
	struct text *text = NULL;

	for (char *slash; !text && (slash = strrchr(directory, '/')) && slash != directory;) {
		*slash = '\0';
		if (g_str_equal(directory, "/usr"))
			break;
		text = open_in(includes, directory, name) ?: open_in(includes, directory, in_include);
	}
	return text;
}

static struct text *open_included(struct includes *includes, const GPtrArray *files,
				  const struct text *from, const struct include *include)
{
	g_autofree char *directory = g_path_get_dirname(from->path);
	struct text *text = include->quoted ? open_in(includes, directory, include->name) : NULL;

	text = text ?: open_kernel_header(includes, include->name);
	if (text || globs_match(generated, include->name))
		return text;
	text = open_above(includes, from->path, include->name);
	for (unsigned int i = 0; i < files->len && !text && !include->conditional; i++) {
		const struct file *file = files->pdata[i];

		if (file->text && !file->text->kernel_header)
			text = open_above(includes, file->text->path, include->name);
	}
	return text;
}

static void add_text(struct includes *includes, struct text *text)
{
	if (!text || text->unit == includes->unit)
		return;
	text->unit = includes->unit;
	g_ptr_array_add(includes->texts, text);
}

static void open_file(struct includes *includes, struct file *file)
{
	if (!g_str_has_suffix(file->path, ".c")) {
		if (!file->scanned)
			file->text = open_under_roots(includes, "", file->path);
		return;
	}
	for (const char * const *root = includes->roots; *root && !file->text; root++) {
		g_autofree char *path = g_build_filename(*file->path == '/' ? "" : *root,
							 file->path, NULL);

		file->text = text_read(path, includes->words);
		if (file->text)
			g_ptr_array_add(includes->transient, file);
	}
}

/* Returns the name of a header that @text needs and that was not found, or NULL. */
static const char *follow(struct includes *includes, const GPtrArray *files, struct text *text,
			  bool conditional)
{
	const char *missing = NULL;

	for (unsigned int i = 0; i < text->includes->len; i++) {
		struct include *include = &g_array_index(text->includes, struct include, i);

		if (include->conditional && !conditional)
			continue;
		if (!include->sought) {
			include->text = open_included(includes, files, text, include);
			include->optional = !include->text && globs_match(generated, include->name);
		}
		include->sought = true;
		add_text(includes, include->text);
		if (!include->text && !include->optional)
			missing = include->name;
	}
	return missing;
}

const GPtrArray *includes_gather(struct includes *includes, const GPtrArray *files,
				 unsigned int unit, const char **missing)
{
	*missing = NULL;
	includes->unit = unit;
	g_ptr_array_set_size(includes->texts, 0);
	g_ptr_array_set_size(includes->transient, 0);
	for (unsigned int i = 0; i < files->len; i++) {
		struct file *file = files->pdata[i];

		open_file(includes, file);
		add_text(includes, file->text);
		if (!file->text && !*missing && !globs_match(generated, file->path) &&
		    (g_str_has_suffix(file->path, ".c") || g_str_has_suffix(file->path, ".h")))
			*missing = file->path;
	}
	for (unsigned int i = 0; i < includes->texts->len; i++) {
		const char *name = follow(includes, files, includes->texts->pdata[i], false);

		*missing = *missing ?: name;
	}
	/* What is included under a condition may be for another system, and need not exist. */
	for (unsigned int i = 0; i < includes->texts->len; i++)
		follow(includes, files, includes->texts->pdata[i], true);
	return includes->texts;
}
