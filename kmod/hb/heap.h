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
#include "sampling/event.h"

/**
 * ksan_heap_allocated() - start to follow an object
 * @call: has returned the object, or failed; it has a context
 * @effect: the call's KSAN_ALLOC*, which says what its detail is
 */
void ksan_heap_allocated(const struct ksan_call *call, enum ksan_effect effect);

/**
 * ksan_heap_note_free() - mark an object as freed by instrumented code
 * @call: is about to free its object, and may have no context
 * @effect: KSAN_FREE, KSAN_FREE_DEVM or KSAN_FREE_PAGES
 * @event: gets the free, as a write to the whole object
 *
 * Return: false if the object was not being followed, or may be read after its free.
 */
bool ksan_heap_note_free(const struct ksan_call *call, enum ksan_effect effect,
			 struct ksan_event *event);

/**
 * ksan_heap_check_free() - compare a free with the past accesses, and record it
 * @event: from ksan_heap_note_free()
 */
void ksan_heap_check_free(struct ksan_event *event);

/**
 * ksan_heap_slab_freeing() - record a free by any code, to compare later accesses with it
 * @address: the object
 * @pc: the return address of the call that frees it
 */
void ksan_heap_slab_freeing(const void *address, unsigned long pc);

/**
 * ksan_cache_set_checked() - say whether a slab cache's objects must not be used once freed
 * @cache: a cache that has been created or destroyed
 * @checked: true if so. Any other cache may be SLAB_TYPESAFE_BY_RCU.
 */
void ksan_cache_set_checked(const void *cache, bool checked);

/**
 * ksan_cache_may_be_typesafe() - test whether a cache's objects may be used once freed
 * @cache: the cache, or NULL for other memory
 *
 * Return: true if it is SLAB_TYPESAFE_BY_RCU, or was not seen being created.
 */
bool ksan_cache_may_be_typesafe(const struct kmem_cache *cache);

/* For when frees are no longer followed. */
void ksan_caches_forget_all(void);

int ksan_heap_init(void);

#endif
