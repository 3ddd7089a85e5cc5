/* SPDX-License-Identifier: GPL-2.0 */
/* Follows modules as they come and go. */
#ifndef _KSAN_MODULES_H
#define _KSAN_MODULES_H

int ksan_modules_init(void);
void ksan_modules_exit(void);

#endif
