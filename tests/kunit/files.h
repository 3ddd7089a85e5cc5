/* SPDX-License-Identifier: GPL-2.0 */
/* The files of the ksan.ko that is loaded, used as a process would. */
#ifndef _KSAN_KUNIT_FILES_H
#define _KSAN_KUNIT_FILES_H

#include <linux/fs.h>
#include <linux/sizes.h>

#include "support.h"

#define FILES_MAX_BYTES SZ_256K

/* A suite's init. */
int map_user_buffer(struct kunit *test);

struct file *open_file(struct kunit *test, const char *name, int flags);
ssize_t write_once(struct kunit *test, struct file *file, const void *bytes, size_t size);

/* Opens, writes once and closes. */
ssize_t write_file(struct kunit *test, const char *name, const void *bytes, size_t size);
void truncate_file(struct kunit *test, const char *name);

/* The start of the file, until the next call. */
const char *read_file(struct kunit *test, const char *name);
long read_stat(struct kunit *test, const char *name);

/* Changes, adds or removes a few bytes, and returns the new size, which is at most 8 more. */
size_t mutate(struct rnd_state *state, u8 *bytes, size_t size);

#endif
