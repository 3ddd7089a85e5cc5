/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _KSAN_FREES_H
#define _KSAN_FREES_H

/* Follows every free in the kernel. That costs time, so it is only on while a module is watched. */
int ksan_frees_attach(void);
void ksan_frees_detach(void);

#endif
