/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _KSAN_EXITS_H
#define _KSAN_EXITS_H

/* Follows the end of every system call and task, while an instrumented module is loaded. */
int ksan_exits_attach(void);
void ksan_exits_detach(void);

#endif
