/* SPDX-License-Identifier: GPL-2.0 */
/* Opens an ELF file, and gives its build ID, symbols and DWARF. */
#ifndef KSAN_OBJECT_H
#define KSAN_OBJECT_H

#include <elfutils/libdw.h>
#include <gelf.h>

#include "image.h"

/* An ELF file: a vmlinux, a module, or the separate debug file of either. */
struct object;

/**
 * object_open() - open an ELF file
 * @path: the file, which may be compressed
 * @error: is set to the cause of a failure, which need not be freed
 *
 * Return: the object, for object_free(), or NULL.
 */
struct object *object_open(const char *path, const char **error);

/**
 * object_free() - close a file
 * @object: a struct object, or NULL
 */
void object_free(void *object);

/**
 * object_peek_build_id() - read only a build ID, which is much cheaper than object_open()
 * @path: the file
 * @decompress: whether the file may be compressed
 *
 * Return: the ID as build_id_text() gives it, or NULL.
 */
const char *object_peek_build_id(const char *path, bool decompress);

/**
 * build_id_text() - format a build ID
 * @bytes: the ID
 * @length: its size
 *
 * Return: interned hexadecimal text, or NULL if the ID is empty.
 */
const char *build_id_text(const unsigned char *bytes, ssize_t length);

/**
 * object_path() - get the path that a file was opened by
 * @object: the file
 *
 * Return: the path, which @object owns.
 */
const char *object_path(const struct object *object);

/**
 * object_build_id() - get a file's build ID
 * @object: the file
 *
 * Return: the ID as build_id_text() gives it, or NULL.
 */
const char *object_build_id(const struct object *object);

/**
 * object_debuglink() - read a file's .gnu_debuglink
 * @object: the file
 *
 * Return: the name of its separate debug file, or NULL.
 */
const char *object_debuglink(struct object *object);

/**
 * object_has_dwarf() - check for debug information
 * @object: the file
 *
 * Return: whether it has at least one DWARF unit.
 */
bool object_has_dwarf(struct object *object);

/**
 * object_has_symbols() - check for a symbol table
 * @object: the file
 *
 * Return: whether it has at least one code symbol.
 */
bool object_has_symbols(struct object *object);

/**
 * object_elf() - get the ELF handle in which a module's sections have addresses
 * @object: the file
 *
 * Those addresses, and a vmlinux's own, are what object_describe() takes.
 *
 * Return: the handle, which @object owns.
 */
Elf *object_elf(struct object *object);

/**
 * object_dwarf() - get a file's DWARF
 * @object: the file
 *
 * Return: the handle, which @object owns, or NULL.
 */
Dwarf *object_dwarf(struct object *object);

/**
 * object_debuginfo() - get the index of a file's DWARF, building it on first use
 * @object: the file
 *
 * Return: the index, which @object owns, or NULL without DWARF.
 */
struct debuginfo *object_debuginfo(struct object *object);

/**
 * object_describe() - look up an address in the symbols and the DWARF
 * @object: the file
 * @address: an address as in object_elf()
 * @place: gets the symbol and the sources that are known
 */
void object_describe(struct object *object, uint64_t address, struct place *place);

/**
 * object_raw_elf() - get a second ELF handle, of the file as it is on disk
 * @object: the file
 *
 * Use this to read relocations, because object_elf() consumes those that it can apply.
 *
 * Return: the handle, which @object owns, or NULL.
 */
Elf *object_raw_elf(struct object *object);

#endif
