/* SPDX-License-Identifier: GPL-2.0 */
#ifndef KSAN_SYSFS_H
#define KSAN_SYSFS_H

#include <stdbool.h>

/* @path under /sys, or under $KSAN_SYSFS. */
char *in_sysfs(const char *path);
bool module_is_loaded(const char *module);

/* That of the kernel if @module is NULL. Returns NULL if it cannot be told. */
const char *running_build_id(const char *module);

/* Opens one of ksan's files, or complains and returns -1. */
int open_ksan_file(const char *name, int flags);
void explain_ksan_file(const char *name, int error);

#endif
