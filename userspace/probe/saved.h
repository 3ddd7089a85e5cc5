/* SPDX-License-Identifier: GPL-2.0 */
#ifndef KSAN_SAVED_H
#define KSAN_SAVED_H

#include "pick.h"
#include "probe/list.h"

/* A list as the module reads it. Each function complains, and returns NULL or false, if it fails. */
GByteArray *list_encode(const struct binary *binary, const struct choice *choice);
GByteArray *list_read(const char *path);
bool list_save(const GByteArray *list, const char *path);

/* Writes all of it to @fd. Returns 0 or an errno, and says nothing. */
int list_write(const GByteArray *list, int fd);

#endif
