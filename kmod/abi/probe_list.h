/* SPDX-License-Identifier: GPL-2.0 */
/*
 * What ksan-probe writes to the "probes" file, for one image: a header, then its
 * sites, accesses and annotations. It may come in any number of writes, and the one
 * that completes it returns the result:
 *
 *	EINVAL	it is malformed		E2BIG	it is over probe_mb
 *	ENOENT	no such module		ESTALE	the image has another build ID
 *	EEXIST	it is instrumented	ENOSPC	no debug register is free
 *	EOPNOTSUPP the kernel has no kprobes or no hardware breakpoints
 *
 * A list replaces the image's last one. Truncating the file drops them all.
 * Offsets are from the kernel's _text, or the start of a module's core text.
 */
#ifndef _KSAN_PROBE_LIST_H
#define _KSAN_PROBE_LIST_H

#include <linux/types.h>

/* An architecture's struct ksan_list_site has at least offset, length, size and write. */
#include "x86/probe_site.h"

#define KSAN_LIST_MAGIC		0x3174736c6e61736bULL	/* "ksanlst1" */
#define KSAN_LIST_MAX_TEXT	(1U << 26)

struct ksan_list_header {
	__u64 magic;
	char module[64];	/* empty for the kernel */
	__u8 build_id[20];
	__u32 build_id_size;
	__u32 nr_sites;
	__u32 nr_accesses;
	__u32 nr_annotations;
	__u32 reserved;
};

/*
 * A debug register traps after the instruction, which may be any in the image.
 * So each one that touches memory off the stack has a word, in ascending order
 * of the offset at which it ends.
 */
#define KSAN_LIST_END(access)	((access) & (KSAN_LIST_MAX_TEXT - 1))
#define KSAN_LIST_SIZE_SHIFT	26		/* 3 bits: log2 of the size */
#define KSAN_LIST_STRING	7		/* in those: a copy or fill of any size */
#define KSAN_LIST_WRITE		(1U << 29)
#define KSAN_LIST_MARKED	(1U << 30)	/* locked, per-CPU, READ_ONCE() and the like */
#define KSAN_LIST_MASKED	(1U << 31)	/* a load that is wider or earlier than the source's */

/* An access here may be under data_race(), a seqlock or the like. */
#define KSAN_LIST_ANNOTATED_ACCESS	1
/* A call from here may be, and so may every access that the callee makes. */
#define KSAN_LIST_ANNOTATED_CALL	2
/*
 * This is the code of a lockless interface, such as kfifo, so only two writes make a race.
 * Its loads have no word among the accesses.
 */
#define KSAN_LIST_ANNOTATED_LOCKLESS	4

/*
 * Code that the source may have annotated, so that a race in it is only a suspect.
 * The ranges are in ascending order, and do not overlap.
 */
struct ksan_list_annotation {
	__u32 start;
	__u32 end;
	__u32 kinds;
};

#endif
