/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _KSAN_LEAKS_H
#define _KSAN_LEAKS_H

#include <linux/module.h>

/* Reports what will still run the code of @mod, whose exit function has returned. May sleep. */
void ksan_check_leaks(const struct module *mod);

#endif
