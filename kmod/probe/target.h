/* SPDX-License-Identifier: GPL-2.0 */
/* A target is an image that is being probed, with its list from ksan-probe. All may sleep. */
#ifndef _KSAN_PROBE_TARGET_H
#define _KSAN_PROBE_TARGET_H

#include <linux/module.h>

#include "abi/probe_list.h"

/**
 * ksan_list_size() - check a list's header
 * @header: from user space
 *
 * Return: the bytes of the whole list, or an error of abi/probe_list.h.
 */
ssize_t ksan_list_size(const struct ksan_list_header *header);

/**
 * ksan_target_add() - check a list, and probe its image in place of any earlier list
 * @list: the whole list, from kvmalloc(). On success it is freed with the target.
 *
 * Return: 0, or an error of abi/probe_list.h.
 */
int ksan_target_add(struct ksan_list_header *list);

/**
 * ksan_target_remove() - stop probing a module, and wait until none of its probes is left
 * @mod: any module
 */
void ksan_target_remove(const struct module *mod);

/**
 * ksan_targets_remove_all() - do that for every image
 */
void ksan_targets_remove_all(void);

#endif
