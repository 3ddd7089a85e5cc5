/* SPDX-License-Identifier: GPL-2.0 */
#ifndef KSAN_TEXTFILE_H
#define KSAN_TEXTFILE_H

#include <stddef.h>

/*
 * The lines of a file that a user gave, without byte-order marks, line ends or the
 * space around them. Complains and returns NULL if it is no text of at most @max_mib.
 */
char **read_lines(const char *path, size_t max_mib);

#endif
