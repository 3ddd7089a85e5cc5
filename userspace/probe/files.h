/* SPDX-License-Identifier: GPL-2.0 */
/* The source files of an image, with flags for the annotations on each line. */
#ifndef KSAN_FILES_H
#define KSAN_FILES_H

#include <stdbool.h>
#include <stdint.h>

#include <glib.h>

/*
 * Flags for a line of source. "Annotated" means that races may be intended there, as under
 * data_race() or a seqlock.
 */
enum {
	LINE_MARKED		= 1 << 0,	/* its accesses may be marked */
	LINE_ANNOTATED		= 1 << 1,	/* its accesses and calls are annotated */
	LINE_FUNCTION_ACCESSES	= 1 << 2,	/* it annotates all accesses of its function */
	LINE_FUNCTION_CALLS	= 1 << 3,	/* it annotates all calls of its function */
	LINE_ASSEMBLY		= 1 << 4,	/* it has inline assembly */
	LINE_LOCKLESS		= 1 << 5,	/* it has the code of a lockless interface */
	LINE_MACRO_STATIC	= 1 << 6,	/* a macro of the kernel declares a static variable here */
};

struct file {
	const char *path;	/* as srcpath_for_user() gives it */
	unsigned int flags;	/* LINE_*, for every line */
	GArray *lines;		/* LINE_*, a byte for each */
	bool seqlock;		/* it is seqlock.h */
	bool handler;		/* the handlers of probes and traps run its code */
	bool matched;		/* the patterns have been tried on it */
	bool selected;		/* one of them matches it */
	bool scanned;		/* its text has been looked for */
	bool defines_annotations;	/* so the words in it annotate nothing */
	struct text *text;	/* NULL if that was not found */
};

/* The source files of one image. */
struct files;

struct files *files_new(const char *root);
void files_free(struct files *files);

/* @name is as a line table has it, and @comp_dir is that unit's. */
struct file *files_find(struct files *files, const char *name, const char *comp_dir);

/* For these, @path is from the top of the kernel's source. */
bool path_is_kernel_header(const char *path);
bool path_is_seqlock(const char *path);
bool path_is_lockless(const char *path);

/* Whether kmod/abi/lockless.def has a row for the kernel's function of that @name. */
bool function_is_lockless(const char *name);

void file_set(struct file *file, uint64_t line, unsigned int flags);
unsigned int file_line(const struct file *file, uint64_t line);

#endif
