/* SPDX-License-Identifier: GPL-2.0 */
/* Turns the file names in DWARF into the paths that users see. */
#ifndef KSAN_SRCPATH_H
#define KSAN_SRCPATH_H

/**
 * srcpath_root() - derive the top of the kernel's source from one of its basic headers
 * @name: a file as the line table has it
 * @comp_dir: the working directory of its unit
 *
 * Return: the interned root, or NULL if @name is not such a header.
 */
const char *srcpath_root(const char *name, const char *comp_dir);

/**
 * srcpath_for_user() - make the path of a source file independent of the build directory
 * @name: a file as the line table has it
 * @comp_dir: the working directory of its unit
 * @root: the result of srcpath_root(), or NULL
 *
 * Return: an interned path, relative to @root for the kernel's files and else in full.
 */
const char *srcpath_for_user(const char *name, const char *comp_dir, const char *root);

#endif
