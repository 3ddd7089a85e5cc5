/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Use after free. Freeing an object that instrumented code has allocated counts as a write
 * to all of it, which the happens-before detector compares with the accesses before and after.
 * All but init is safe in any context.
 */
#ifndef _KSAN_HB_HEAP_H
#define _KSAN_HB_HEAP_H

#include "abi/models.h"
#include "sampling/call.h"

/**
 * ksan_heap_allocated() - start to follow an object
 * @call: has returned the object, or failed; it has a context
 * @effect: the call's KSAN_ALLOC*, which says what its detail is
 */
void ksan_heap_allocated(const struct ksan_call *call, enum ksan_effect effect);

/**
 * ksan_heap_freeing() - compare a free in instrumented code with the past accesses
 * @call: is about to free its object, and may have no context
 * @effect: KSAN_FREE, KSAN_FREE_DEVM or KSAN_FREE_PAGES
 *
 * Return: the memory that is freed; empty if the object was not being followed.
 */
struct ksan_range ksan_heap_freeing(const struct ksan_call *call, enum ksan_effect effect);

/**
 * ksan_heap_slab_freeing() - record a free by any code, to compare later accesses with it
 * @address: the object
 * @pc: the return address of the call that frees it
 */
void ksan_heap_slab_freeing(const void *address, unsigned long pc);

/**
 * ksan_cache_set_plain() - say whether a slab cache's objects must not be used once freed
 * @cache: a cache that has been created or destroyed
 * @plain: true if so. Any other cache may be SLAB_TYPESAFE_BY_RCU.
 */
void ksan_cache_set_plain(const void *cache, bool plain);

int ksan_heap_init(void);

#endif
