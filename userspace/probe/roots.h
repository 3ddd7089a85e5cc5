/* SPDX-License-Identifier: GPL-2.0 */
/* The directories in which an image's source is looked for. */
#ifndef KSAN_ROOTS_H
#define KSAN_ROOTS_H

#include "binary.h"

/*
 * Returns them in order, for g_strfreev(). @given is the user's directory and @built_in
 * is the one that DWARF names; either may be NULL.
 */
char **source_roots(const char *given, const char *built_in, const struct binary *binary);

#endif
