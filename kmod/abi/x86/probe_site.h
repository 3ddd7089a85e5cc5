/* SPDX-License-Identifier: GPL-2.0 */
/* The part of abi/probe_list.h that describes an x86 instruction. */
#ifndef _KSAN_ABI_X86_PROBE_SITE_H
#define _KSAN_ABI_X86_PROBE_SITE_H

#include <linux/types.h>

/* Registers 0 to 15 are numbered as x86 encodes them: rax, rcx, rdx, rbx, rsp ... r15. */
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

#endif
