/* SPDX-License-Identifier: GPL-2.0 */
#ifndef KSAN_SRCPATH_H
#define KSAN_SRCPATH_H

/*
 * @name is a file as the line table has it, and @comp_dir its unit's working
 * directory. Both functions return interned strings.
 */

/* The kernel's source root if @name is one of its basic headers, else NULL. */
const char *srcpath_root(const char *name, const char *comp_dir);

/* Relative to the kernel's source root for the kernel's files, else the full path. */
const char *srcpath_for_user(const char *name, const char *comp_dir, const char *root);

#endif
