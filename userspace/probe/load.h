/* SPDX-License-Identifier: GPL-2.0 */
/* Makes a struct binary from a vmlinux or a module. */
#ifndef KSAN_LOAD_H
#define KSAN_LOAD_H

#include "binary.h"

/* Reads only the file's sections, name, release and build ID. Complains and returns NULL. */
struct binary *binary_open(const char *path);

/* Reads the symbols and finds the DWARF, which takes longer. Complains if it fails. */
bool binary_load(struct binary *binary);

/* Opens and loads a module that is only of help, and so returns NULL with no complaint. */
struct binary *binary_try_module(const char *path);
void binary_free(struct binary *binary);

#endif
