/* SPDX-License-Identifier: GPL-2.0 */
/* The map of an image's text: its functions, and flags for each byte of code. */
#ifndef KSAN_MAP_H
#define KSAN_MAP_H

#include "binary.h"
#include "pattern.h"

/* Flags for one byte of code. */
enum {
	BYTE_SELECTED		= 1 << 0,	/* a pattern matches it */
	BYTE_COMPILED		= 1 << 1,	/* DWARF describes it as C */
	BYTE_FORBIDDEN		= 1 << 2,	/* kprobes refuse it */
	BYTE_HANDLER		= 1 << 3,	/* a probe's or a trap's handler may run it */
	BYTE_PATCHED		= 1 << 4,	/* the kernel rewrites it at run time */
	BYTE_FAULTS		= 1 << 5,	/* it is in the exception table */
	BYTE_RELOCATED		= 1 << 6,	/* the module loader changes it */
	BYTE_MARKED		= 1 << 7,	/* an access here may be marked */
	BYTE_ANNOTATED_ACCESS	= 1 << 8,	/* an access here may be under data_race() or the like */
	BYTE_ANNOTATED_CALL		= 1 << 9,	/* a call here may be under one */
	BYTE_LOCKLESS		= 1 << 10,	/* it is the code of a lockless interface */
	BYTE_NO_SOURCE		= 1 << 11,	/* some of its source is missing */
	BYTE_ANNOTATED		= BYTE_ANNOTATED_ACCESS | BYTE_ANNOTATED_CALL,
};

/* What a function does with seqlock sections, in its own code and what is inlined there. */
enum {
	SECTION_BEGINS		= 1 << 0,
	SECTION_ENDS		= 1 << 1,	/* or checks one */
	SECTION_BEGINS_MORE	= 1 << 2,	/* than it ends */
	SECTION_PASSES_ON	= 1 << 3,	/* it may hand a callee's open section to its caller */
};

/* The code of one symbol: a function, or the cold part that GCC split from one. */
struct function {
	const char *name;
	uint32_t start;
	uint32_t end;
	struct function *whole;	/* the part with the entry point, which holds the members below */
	unsigned int flags;	/* BYTE_*, for every byte of every part */
	unsigned int sections;	/* SECTION_* */
	uint64_t import;	/* the one unknown function that it leads to, or 0 */
	bool inherits;		/* an annotated tail call leads to it */
	bool aliased;		/* another symbol has the same code */
	bool frame_pointer;
	GArray *volatile_at;	/* ranges of displacements that may be volatile members; or NULL */
};

struct map {
	const struct binary *binary;
	uint16_t *bytes;
	GArray *functions;	/* in ascending order, and not overlapping */
	GArray *volatile_data;	/* ranges of addresses */
	GHashTable *foreign;	/* names of functions that no header of the kernel declares */
};

struct map *map_new(const struct binary *binary, struct patterns *patterns);
void map_free(struct map *map);

/* Any part of the range that is not in the text is ignored. */
void map_set(struct map *map, uint64_t offset, uint64_t size, unsigned int flags);
void map_set_function(struct map *map, uint64_t offset, unsigned int flags);

/* The function that has a part at @offset, or NULL. */
struct function *map_function(const struct map *map, uint64_t offset);

#endif
