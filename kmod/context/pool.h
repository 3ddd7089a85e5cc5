/* SPDX-License-Identifier: GPL-2.0 */
/* The memory of tasks' contexts. */
#ifndef _KSAN_POOL_H
#define _KSAN_POOL_H

#include <linux/mutex.h>

#include "context/context.h"

/* The task of a context that has none. Unlike NULL, the entry code takes it for no level. */
#define KSAN_NOBODY ((struct task_struct *)-1L)

/* Held to reuse or free a context. */
extern struct mutex ksan_pool_mutex;

void ksan_context_reset(struct ksan_context *context);

/* These two are safe in any context. The first returns NULL if there is no spare. */
struct ksan_context *ksan_pool_take(void);
void ksan_pool_top_up(void);

void ksan_pool_retire(struct ksan_context *context);

int ksan_pool_init(void);
void ksan_pool_exit(void);

#endif
