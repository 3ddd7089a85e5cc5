/* SPDX-License-Identifier: GPL-2.0 */
/* Encodes, reads and writes lists in the format of abi/probe_list.h. */
#ifndef KSAN_SAVED_H
#define KSAN_SAVED_H

#include <stdbool.h>

#include <glib.h>

#include "abi/probe_list.h"

struct binary;
struct choice;

/* A list as the module reads it. These three complain if they fail. */
GByteArray *list_read(const char *path);
GByteArray *list_encode(const struct binary *binary, const struct choice *choice);
bool list_save(const GByteArray *list, const char *path);

/* Writes all of it to @fd. Returns 0 or an errno, and says nothing. */
int list_write(const GByteArray *list, int fd);

#endif
