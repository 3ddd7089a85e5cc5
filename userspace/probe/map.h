/* SPDX-License-Identifier: GPL-2.0 */
#ifndef KSAN_MAP_H
#define KSAN_MAP_H

#include "binary.h"
#include "pattern.h"

/* What is known of one byte of code. */
enum {
	BYTE_SELECTED		= 1 << 0,	/* a pattern matches it */
	BYTE_COMPILED		= 1 << 1,	/* DWARF describes it as C */
	BYTE_FORBIDDEN		= 1 << 2,	/* by kprobes */
	BYTE_HANDLER		= 1 << 3,	/* a probe's or a trap's handler may run it */
	BYTE_PATCHED		= 1 << 4,
	BYTE_FAULTS		= 1 << 5,	/* it is in the exception table */
	BYTE_RELOCATED		= 1 << 6,
	BYTE_MARKED		= 1 << 7,
	BYTE_DOUBT_ACCESS	= 1 << 8,
	BYTE_DOUBT_CALL		= 1 << 9,
	BYTE_DOUBTS		= BYTE_DOUBT_ACCESS | BYTE_DOUBT_CALL,
};

/* One symbol's worth of code, which may be the cold part of another. */
struct function {
	const char *name;
	uint32_t start;
	uint32_t end;
	struct function *whole;	/* the part with the entry point, for which the rest is kept */
	unsigned int flags;	/* BYTE_*, for every byte of every part */
	bool leaves_open;	/* it may return inside a seqlock section */
	bool frame_pointer;
	GArray *volatile_at;	/* ranges of displacements that may be volatile members; or NULL */
};

struct map {
	const struct binary *binary;
	uint16_t *bytes;
	GArray *functions;	/* in ascending order, and not overlapping */
	GArray *volatile_data;	/* ranges of addresses */
};

struct map *map_new(const struct binary *binary, struct patterns *patterns);
void map_free(struct map *map);

/* Any part of the range that is not in the text is ignored. */
void map_set(struct map *map, uint64_t offset, uint64_t size, unsigned int flags);
void map_set_function(struct map *map, uint64_t offset, unsigned int flags);

/* The function that has a part at @offset, or NULL. */
struct function *map_function(const struct map *map, uint64_t offset);

#endif
