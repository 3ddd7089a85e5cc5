/* SPDX-License-Identifier: GPL-2.0 */
/* The images that are being probed. These may sleep. */
#ifndef _KSAN_TARGET_H
#define _KSAN_TARGET_H

#include <linux/module.h>

#include "abi/probe_list.h"

/* The bytes of the whole list, or an error of abi/probe_list.h. */
ssize_t ksan_list_size(const struct ksan_list_header *header);

/* Takes over @list, which is from kvmalloc(), unless it returns an error of abi/probe_list.h. */
int ksan_target_add(struct ksan_list_header *list);

/* When this returns, none of its probes is left. */
void ksan_target_remove(const struct module *mod);
void ksan_targets_remove_all(void);

#endif
