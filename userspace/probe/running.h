/* SPDX-License-Identifier: GPL-2.0 */
/* Sends lists to the ksan.ko in the running kernel. */
#ifndef KSAN_RUNNING_H
#define KSAN_RUNNING_H

#include <stdbool.h>

#include <glib.h>

/* Each function complains if it fails. @module is NULL for the kernel itself. */

/* Whether ksan can be given a list for the image with @build_id, which @path describes. */
bool running_check(const char *path, const char *module, const char *build_id);

/* Calls running_check(), then sends @list, which must be complete. */
void running_send(const char *path, const GByteArray *list);
void running_stop(void);

#endif
