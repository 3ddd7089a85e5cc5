/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _KSAN_HEAP_H
#define _KSAN_HEAP_H

#include "sampling/event.h"

/* These take the calls of the effects of the same names, and are safe in any context. */
void ksan_alloc(const struct ksan_call *call);
void ksan_alloc_devm(const struct ksan_call *call);
void ksan_alloc_cached(const struct ksan_call *call);
void ksan_alloc_pages(const struct ksan_call *call);
void ksan_free(const struct ksan_call *call);
void ksan_free_devm(const struct ksan_call *call);
void ksan_free_pages(const struct ksan_call *call);
void ksan_disown(const struct ksan_call *call);

/* Any code, watched or not, frees @address from @pc. */
void ksan_heap_freeing(const void *address, unsigned long pc);
void ksan_heap_pages_freeing(const struct page *page, unsigned int order);

int ksan_heap_init(void);

#endif
