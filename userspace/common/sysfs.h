/* SPDX-License-Identifier: GPL-2.0 */
/* Reads the running kernel's build IDs, and opens ksan's files in debugfs. */
#ifndef KSAN_SYSFS_H
#define KSAN_SYSFS_H

#include <stdbool.h>

/**
 * in_sysfs() - make a path under /sys, or under $KSAN_SYSFS if that is set
 * @path: a relative path
 *
 * Return: the full path, for g_free().
 */
char *in_sysfs(const char *path);

/**
 * module_is_loaded() - look for a module in the running kernel
 * @module: its name
 *
 * Return: whether it is loaded.
 */
bool module_is_loaded(const char *module);

/**
 * running_build_id() - read the build ID of running code
 * @module: a module's name, or NULL for the kernel
 *
 * Return: the ID as build_id_text() gives it, or NULL if it cannot be read.
 */
const char *running_build_id(const char *module);

/**
 * open_ksan_file() - open one of ksan's files in debugfs
 * @name: the file's name
 * @flags: as for open()
 *
 * Return: a descriptor, or -1 after a complaint.
 */
int open_ksan_file(const char *name, int flags);

/**
 * explain_ksan_file() - complain of a failure on one of those files, with the next step
 * @name: the file's name
 * @error: the errno
 */
void explain_ksan_file(const char *name, int error);

#endif
