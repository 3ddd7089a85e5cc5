/* SPDX-License-Identifier: GPL-2.0 */
/* What flags and sleeps do to the clocks. Safe in any context. */
#ifndef _KSAN_PRIMITIVES_H
#define _KSAN_PRIMITIVES_H

#include "sampling/event.h"

/* The stack of @call if its site is sampled now, else its pc alone. */
struct ksan_stack ksan_call_stack(const struct ksan_call *call, struct ksan_site **site);

/* Its handle in the store. */
u32 ksan_call_name(const struct ksan_call *call);

/* The atomics that @context makes next in those @size bytes are part of its release at @time. */
void ksan_note_release(struct ksan_context *context, const void *object, size_t size, u64 time);

void ksan_flag_read(const struct ksan_call *call);
void ksan_flag_writing(const struct ksan_call *call, bool fenced);

void ksan_slept(const struct ksan_call *call);

#endif
