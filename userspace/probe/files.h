/* SPDX-License-Identifier: GPL-2.0 */
#ifndef KSAN_FILES_H
#define KSAN_FILES_H

#include <stdbool.h>
#include <stdint.h>

#include <glib.h>

/* What a line of source means for the code that is made from it. */
enum {
	LINE_MARKED	= 1 << 0,	/* its accesses may be marked */
	LINE_EXCUSED	= 1 << 1,	/* so may races in them and in its calls */
	LINE_TAINTS	= 1 << 2,	/* so may any access of a function that has its code */
	LINE_SECTION	= 1 << 3,	/* so may any call of such a function */
	LINE_ASSEMBLY	= 1 << 4,	/* its own instructions are not the compiler's */
};

struct file {
	const char *path;	/* as srcpath_for_user() gives it */
	unsigned int flags;	/* LINE_*, for every line */
	GArray *lines;		/* LINE_*, a byte for each */
	bool seqlock;		/* it is seqlock.h */
	bool handler;		/* the handlers of probes and traps run its code */
	bool matched;		/* the patterns have been tried, with this result: */
	bool selected;
	bool scanned;		/* its text has been looked for, with this result: */
	GMappedFile *text;
	unsigned int names_sought;
};

/* The source files of one image. */
struct files;

struct files *files_new(const char *root);
void files_free(struct files *files);

/* @name is as a line table has it, and @comp_dir is that unit's. */
struct file *files_find(struct files *files, const char *name, const char *comp_dir);

void file_set(struct file *file, uint64_t line, unsigned int flags);
unsigned int file_line(const struct file *file, uint64_t line);

#endif
