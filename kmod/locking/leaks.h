/* SPDX-License-Identifier: GPL-2.0 */
/* The check for threads, timers and work that outlive their module. */
#ifndef _KSAN_LOCKING_LEAKS_H
#define _KSAN_LOCKING_LEAKS_H

#include <linux/module.h>

/**
 * ksan_check_leaks() - report whatever will still run a module's code
 * @mod: a module whose exit function has returned
 *
 * Context: May sleep.
 */
void ksan_check_leaks(const struct module *mod);

#endif
