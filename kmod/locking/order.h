/* SPDX-License-Identifier: GPL-2.0 */
/* The lock-order check, which finds deadlocks that have not happened yet. */
#ifndef _KSAN_LOCKING_ORDER_H
#define _KSAN_LOCKING_ORDER_H

#include "sampling/call.h"

/* Adds to the graph what @call, at @stack, is about to wait for. Safe in any context. */
void ksan_check_order(const struct ksan_call *call, bool shared, const struct ksan_stack *stack);

/**
 * ksan_lock_classes_changed() - begin a new class epoch, as some lock may have another class
 * @context: the caller's own, or NULL. The lock may be one that this holds.
 *
 * A cycle is proven only if all its edges were seen in the present epoch.
 */
void ksan_lock_classes_changed(struct ksan_context *context);

int ksan_lock_order_init(void);

#endif
