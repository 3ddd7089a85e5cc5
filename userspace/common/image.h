/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The types for an image (the kernel, or one part of a module) and for a place in its
 * code. Each const string in them is interned, so equal strings are equal pointers.
 */
#ifndef KSAN_IMAGE_H
#define KSAN_IMAGE_H

#include <stdbool.h>
#include <stdint.h>

#include <glib.h>

/* One load of ksan, as a "ksan-reports" line describes it. */
struct session {
	uint64_t id;
	const char *release;
	const char *build_id;		/* NULL if the kernel has none */
	uint64_t text;			/* where the kernel starts; 0 if unknown */
	uint64_t offset;
	uint64_t version;
};

enum part {
	PART_KERNEL,
	PART_CORE,
	PART_INIT,
};

struct image {
	uint64_t number;
	const char *name;
	const char *build_id;		/* NULL if the image has none */
	enum part part;
	uint64_t base;			/* for the kernel, its KASLR offset */
	uint64_t size;
};

struct source {
	const char *function;		/* NULL if unknown, like the file */
	const char *file;
	unsigned int line;		/* 0 if unknown */
};

/* All that is known about one byte of code. */
struct place {
	GArray *sources;		/* struct source, innermost first; never empty */
	struct source row;		/* what the line table says, though it may be wrong */
	const char *symbol;		/* with any clone suffix; NULL if unknown */
	uint64_t symbol_offset;
	struct object *object;		/* NULL if there is no file */
	uint64_t address;		/* in that file */
};

#endif
