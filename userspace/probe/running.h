/* SPDX-License-Identifier: GPL-2.0 */
#ifndef KSAN_RUNNING_H
#define KSAN_RUNNING_H

#include <stdbool.h>

#include <glib.h>

/* The running kernel. Each function complains if it fails. @module is NULL for the kernel. */

/* Whether ksan can be given a list for the image with @build_id, which @path describes. */
bool running_check(const char *path, const char *module, const char *build_id);

/* Sends @list, which is whole, after that check. */
void running_send(const char *path, const GByteArray *list);
void running_stop(void);

#endif
