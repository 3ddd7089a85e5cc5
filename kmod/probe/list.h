/* SPDX-License-Identifier: GPL-2.0 */
/*
 * What ksan-probe writes to the "probes" file, for one image: a header, then its
 * sites, accesses and doubts. It may come in any number of writes, and the one
 * that completes it returns the verdict:
 *
 *	EINVAL	it is malformed		E2BIG	it is over probe_mb
 *	ENOENT	no such module		ESTALE	the image has another build ID
 *	EEXIST	the module is rebuilt	ENOSPC	no debug register is free
 *	EOPNOTSUPP the kernel has no kprobes or no hardware breakpoints
 *
 * A list replaces the image's last one. Truncating the file drops them all.
 * Offsets are from the kernel's _text, or the start of a module's core text.
 */
#ifndef _KSAN_PROBE_LIST_H
#define _KSAN_PROBE_LIST_H

#include <linux/types.h>

#define KSAN_LIST_MAGIC		0x3174736c6e61736bULL	/* "ksanlst1" */
#define KSAN_LIST_MAX_TEXT	(1U << 26)

struct ksan_list_header {
	__u64 magic;
	char module[64];	/* empty for the kernel */
	__u8 build_id[20];
	__u32 build_id_size;
	__u32 nr_sites;
	__u32 nr_accesses;
	__u32 nr_doubts;
	__u32 reserved;
};

/* The others are numbered as x86 encodes them: rax, rcx, rdx, rbx, rsp ... r15. */
#define KSAN_LIST_NEXT_PC	16
#define KSAN_LIST_NO_REGISTER	17

/*
 * An instruction to probe, which is surely a plain access of @size bytes at
 * base + index * scale + displacement. The module takes the displacement from
 * the running code, where it has been relocated.
 */
struct ksan_list_site {
	__u32 offset;
	__u16 relocated;	/* a bit for each of @bytes that loading may change */
	__u8 length;
	__u8 displacement_at;	/* in @bytes */
	__u8 displacement_size;	/* 0, 1 or 4 */
	__u8 base;
	__u8 index;
	__u8 scale;
	__u8 size;		/* 1, 2, 4 or 8 */
	__u8 write;
	__u8 bytes[15];
	__u8 reserved[3];
};

/*
 * A debug register traps after the instruction, which may be any in the image.
 * So each one that touches memory off the stack has a word, in ascending order
 * of the offset at which it ends.
 */
#define KSAN_LIST_END(access)	((access) & (KSAN_LIST_MAX_TEXT - 1))
#define KSAN_LIST_SIZE_SHIFT	26		/* 3 bits: log2 of the size */
#define KSAN_LIST_STRING	7		/* in those: movs or stos, of any size */
#define KSAN_LIST_WRITE		(1U << 29)
#define KSAN_LIST_MARKED	(1U << 30)	/* locked, per-CPU, READ_ONCE() and the like */
#define KSAN_LIST_MASKED	(1U << 31)	/* a load of which some whole byte is not used */

/* An access here may be under data_race(), a seqlock or the like. */
#define KSAN_LIST_DOUBT_ACCESS	1
/* So may all that a call from here does. */
#define KSAN_LIST_DOUBT_CALL	2

/* In ascending order, and not overlapping. A race that meets a doubt is only a suspect. */
struct ksan_list_doubt {
	__u32 start;
	__u32 end;
	__u32 kinds;
};

#endif
