/* SPDX-License-Identifier: GPL-2.0 */
/*
 * What is known of workqueues: the system's, and those that instrumented code has created.
 * Any other may order its items, and may be a BH queue. All but init is safe in any context.
 */
#ifndef _KSAN_HB_WORKQUEUE_H
#define _KSAN_HB_WORKQUEUE_H

#include <linux/workqueue.h>

/**
 * ksan_workqueue_add() - note a new workqueue
 * @queue: the queue, or NULL if it could not be created
 * @flags: its WQ_*
 * @max_active: as it was asked for
 */
void ksan_workqueue_add(const struct workqueue_struct *queue, unsigned int flags, int max_active);

/**
 * ksan_workqueue_limit() - note that a workqueue may order its items from now on
 * @queue: the queue
 */
void ksan_workqueue_limit(const struct workqueue_struct *queue);

/**
 * ksan_workqueue_forget() - note that a workqueue is gone
 * @queue: any address
 */
void ksan_workqueue_forget(const struct workqueue_struct *queue);

/**
 * ksan_workqueue_count_item() - note that an item is being queued
 * @queue: the queue
 */
void ksan_workqueue_count_item(const struct workqueue_struct *queue);

/**
 * ksan_workqueue_is_concurrent() - test whether an item starts as soon as it is queued
 * @queue: the queue, or NULL for that of schedule_work()
 *
 * Return: false if it may have to wait for another item, a thaw or a CPU's softirqs.
 */
bool ksan_workqueue_is_concurrent(const struct workqueue_struct *queue);

/**
 * ksan_workqueue_has_threads() - test for a queue that is surely no BH queue
 * @queue: the queue, or NULL for that of schedule_work()
 *
 * Return: whether it is one.
 */
bool ksan_workqueue_has_threads(const struct workqueue_struct *queue);

/* For when frees are no longer followed. */
void ksan_workqueues_forget_all(void);

int ksan_workqueue_init(void);

#endif
