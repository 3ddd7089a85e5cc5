/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _KSAN_TRAIL_H
#define _KSAN_TRAIL_H

#include "sampling/site.h"
#include "context/context.h"

/*
 * Takes the stack at @pc in case a report needs it later. Unwinding is slow, so
 * it has a budget, which goes first to the sites that have had the least. If
 * this one gets none, the stack has no callers.
 */
struct ksan_stack ksan_trail(struct ksan_context *context, struct ksan_site *site,
			     unsigned long pc);

#endif
