/* SPDX-License-Identifier: GPL-2.0 */
#ifndef KSAN_OBJECT_H
#define KSAN_OBJECT_H

#include <elfutils/libdw.h>
#include <gelf.h>

#include "image.h"

/* An ELF file: a vmlinux, a module, or the separate debug file of either. */
struct object;

/* Returns NULL with an interned cause in @error. The file may be compressed. */
struct object *object_open(const char *path, const char **error);
void object_free(void *object);

/* The build ID of an ELF file, or NULL. Much cheaper than opening it as an object. */
const char *object_peek_build_id(const char *path, bool decompress);

/* In hexadecimal, and interned; NULL if it is empty. */
const char *build_id_text(const unsigned char *bytes, ssize_t length);

const char *object_path(const struct object *object);
const char *object_build_id(const struct object *object);
const char *object_debuglink(struct object *object);
bool object_has_dwarf(struct object *object);
bool object_has_symbols(struct object *object);

/*
 * Returns the ELF handle, in which a module's sections have been given addresses.
 * Those, and a vmlinux's own, are what object_describe() takes.
 */
Elf *object_elf(struct object *object);
Dwarf *object_dwarf(struct object *object);
struct debuginfo *object_debuginfo(struct object *object);
void object_describe(struct object *object, uint64_t address, struct place *place);

/* A private copy, or NULL. object_elf() consumes the relocations that it can apply. */
Elf *object_raw_elf(struct object *object);

#endif
