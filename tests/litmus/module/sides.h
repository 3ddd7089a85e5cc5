/* SPDX-License-Identifier: GPL-2.0 */
/* One case runs at a time, and the caller serializes these calls. */
#ifndef _LITMUS_SIDES_H
#define _LITMUS_SIDES_H

#include <linux/seq_file.h>

#include "litmus.h"

int sides_start(const struct litmus_case *litmus);
void sides_stop(void);

/* Lets a moment pass, in which the calling task runs the SYSCALL() side if there is one. */
void sides_step(const char __user *bytes);

/* Each side's calls, then each side's calls that were made while the other was active. */
void sides_show(struct seq_file *file);

#endif
