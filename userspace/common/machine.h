/* SPDX-License-Identifier: GPL-2.0 */
/*
 * What all the tools need to know about the kernel's architecture. Each architecture
 * defines it in a folder of its own, such as x86/. See also probe/arch.h.
 */
#ifndef KSAN_MACHINE_H
#define KSAN_MACHINE_H

/**
 * struct machine - the constants of an architecture
 * @name: its name in messages
 * @elf_machine: e_machine in the header of its ELF files
 * @page_size: the unit to which the kernel rounds up the size of a module's part
 * @call_return_offset: the distance from a call's relocation to its return address
 */
struct machine {
	const char *name;
	unsigned int elf_machine;
	unsigned int page_size;
	unsigned int call_return_offset;
};

extern const struct machine target_machine;

#endif
