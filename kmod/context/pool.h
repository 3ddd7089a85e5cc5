/* SPDX-License-Identifier: GPL-2.0 */
/* The memory of tasks' contexts, for current.c. */
#ifndef _KSAN_CONTEXT_POOL_H
#define _KSAN_CONTEXT_POOL_H

#include <linux/mutex.h>

#include "context/context.h"

/* Held to reuse or free a context. */
extern struct mutex ksan_pool_mutex;

/* Returns a spare context, or NULL if there is none. Safe in any context. */
struct ksan_context *ksan_pool_take(void);

/* Has more spares made soon, if they are running low. Safe in any context. */
void ksan_pool_top_up(void);

/* Takes back the context of a task that is gone. */
void ksan_pool_retire(struct ksan_context *context);

int ksan_pool_init(void);
void ksan_pool_exit(void);

#endif
