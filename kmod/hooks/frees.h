/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _KSAN_FREES_H
#define _KSAN_FREES_H

/* Follows every free in the kernel, while an instrumented module is loaded. */
int ksan_frees_attach(void);
void ksan_frees_detach(void);

#endif
