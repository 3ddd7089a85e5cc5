/* SPDX-License-Identifier: GPL-2.0 */
/* Reads a text file that a user has written or saved. */
#ifndef KSAN_TEXTFILE_H
#define KSAN_TEXTFILE_H

#include <stddef.h>

/**
 * read_lines() - read a whole text file
 * @path: the file
 * @max_mib: the largest size to accept, in MiB
 *
 * Byte-order marks, line ends and the space around each line are dropped.
 *
 * Return: the lines, for g_strfreev(); or NULL after a complaint, if the file is unreadable,
 * too large or not text.
 */
char **read_lines(const char *path, size_t max_mib);

#endif
